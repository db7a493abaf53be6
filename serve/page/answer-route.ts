// The route by which the page on this computer answers a request.
import type { Hono } from 'hono';
import * as z from 'zod/mini';
import type { LoadedBoard } from '../../board/read.ts';
import { translator } from '../../core/language/languages.ts';
import { answerSchema } from '../../core/model/answer.ts';
import { REQUEST_ID } from '../../core/model/request.ts';
import { readPageSecret } from '../../core/store/page-secret.ts';
import type { System } from '../../core/system/system.ts';
import { SECRET_HEADER } from '../../render/page/view.ts';
import { isSecret } from '../http/access.ts';
import { bodyOf, type HttpEnv, isFromOwnPage } from '../http/guard.ts';

interface AnswerSupport {
  system: System;
  read: () => Promise<LoadedBoard>;
  wake: () => void;
}

export function addAnswerRoute(app: Hono<HttpEnv>, { system, read, wake }: AnswerSupport): void {
  const bodySchema = z.object({
    request: z.string().check(z.regex(REQUEST_ID)),
    answer: answerSchema(),
  });

  app.post('/answers', async (context) => {
    // Being local is not enough: every user and container on this computer can reach a loopback port.
    const secret = readPageSecret(system.paths);
    if (!isFromOwnPage(context) || !secret || !isSecret(context.req.header(SECRET_HEADER), secret))
      return context.json({ error: translator((await read()).board.language)('openToAnswer') }, 403);
    const body = bodySchema.safeParse(await bodyOf(context)).data;
    if (!body) return context.json({ error: 'That is not an answer.' }, 400);
    // The code is imported on use, so that a daemon which answers nothing does not hold it.
    const { answerRequest } = await import('../../actions/answer/answer.ts');
    const result = await answerRequest(
      { id: body.request, answer: body.answer, surface: 'page' },
      read,
      system,
    );
    wake();
    return context.json(result);
  });
}
