// Fetches the GLM Coding Plan's quota, which no agent reports. This is separate from glm-poll.ts so that the
// menu does not load the HTTP client.
import * as z from 'zod/mini';
import { Failure, messageOf } from '../core/base/errors.ts';
import { lenient } from '../core/base/lenient.ts';
import { loadConfig } from '../core/config/load.ts';
import type { Meter } from '../core/model/board.ts';
import { logFailure } from '../core/store/failure-log.ts';
import { updateMeters } from '../core/store/meters.ts';
import { getJson, urlAt } from '../core/system/http.ts';
import type { System } from '../core/system/system.ts';

/** The API gives a window's unit as a code: 3 for hours, and 6 for weeks. */
const MINUTES_PER_UNIT: Record<number, number> = { 3: 60, 6: 7 * 24 * 60 };

const MONTH_MINUTES = 30 * 24 * 60;

const number = lenient(z.number());

const quotaSchema = z.object({
  data: z.object({
    limits: z.array(
      z.object({ type: z.string(), unit: number, number, percentage: number, nextResetTime: number }),
    ),
  }),
});

function metersIn(answer: unknown, at: number): Meter[] {
  const limits = quotaSchema.safeParse(answer).data?.data.limits;
  if (!limits) throw new Error('the answer holds no quota');
  return limits.flatMap(
    ({ type, unit = 0, number: count = 1, percentage: percent, nextResetTime: resetsAt = null }) => {
      if (percent === undefined) return [];
      if (type === 'TIME_LIMIT')
        return [
          { account: 'GLM tools', windowMinutes: MONTH_MINUTES, percent, resetsAt, at, isDatedByApi: true },
        ];
      const minutes = MINUTES_PER_UNIT[unit];
      const isAllowance = type === 'TOKENS_LIMIT' || type === 'CREDIT_LIMIT';
      return isAllowance && minutes
        ? [{ account: 'GLM', windowMinutes: minutes * count, percent, resetsAt, at, isDatedByApi: true }]
        : [];
    },
  );
}

export async function fetchGlmQuota(system: System): Promise<void> {
  const { paths, env, now } = system;
  const { GLM_API_KEY: key, GLM_API_URL: api } = loadConfig(paths, env).config;
  if (!key) throw new Failure('No plan is set up', 'run claudebar config set GLM_API_KEY <key>');
  try {
    const answer = await getJson(urlAt(api, '/api/monitor/usage/quota/limit'), { Authorization: key });
    updateMeters(paths, metersIn(answer, now()), now());
  } catch (error) {
    const cause = messageOf(error).replaceAll(key, '…');
    const failure = new Failure(
      `${api} gave no quota (${cause})`,
      "check GLM_API_KEY, and that GLM_API_URL is its region's",
    );
    logFailure(paths, 'fetch-usage', failure, now());
    throw failure;
  }
}
