// The route from which the page gets its timeline, a day at a time.
import { endOfDay } from 'date-fns/endOfDay';
import { startOfDay } from 'date-fns/startOfDay';
import { subDays } from 'date-fns/subDays';
import type { Hono } from 'hono';
import { readHistory } from '../../board/history/read-history.ts';
import type { LoadedBoard } from '../../board/read.ts';
import { readJournalStart } from '../../core/store/journal.ts';
import type { System } from '../../core/system/system.ts';
import { timelineView } from '../../render/page/timeline.ts';
import type { HttpEnv } from '../http/guard.ts';

interface HistorySupport {
  system: System;
  read: () => Promise<LoadedBoard>;
}

export function addHistoryRoute(app: Hono<HttpEnv>, { system: { paths }, read }: HistorySupport): void {
  app.get('/history', async (context) => {
    const daysAgo = context.req.query('daysAgo') ?? '0';
    if (!/^\d{1,4}$/.test(daysAgo)) return context.json({ error: 'daysAgo must be a number of days.' }, 400);
    const loaded = await read();
    const { board, config } = loaded;
    const day = subDays(board.now, Number(daysAgo));
    const period = { from: startOfDay(day).getTime(), to: Math.min(endOfDay(day).getTime(), board.now) };
    const hasEarlier = (readJournalStart(paths) ?? Infinity) < period.from;
    return context.json(timelineView(readHistory(period, loaded, paths), hasEarlier, board, config));
  });
}
