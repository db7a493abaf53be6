import { describe, expect, it } from 'vitest';
import { configure, startServe } from '../../support/serving.ts';
import { createWorld } from '../../support/world.ts';

async function openRequest() {
  const world = createWorld();
  const session = world.claude().work().ask('cd api\ngit push');
  const server = await startServe(world);
  const key = await session.key();
  return { world, server, session, getFullText: () => server.get(`/full-text?session=${key}`) };
}

describe('GET /full-text', () => {
  it('gives the lines of a request, under an id that changes when the same is asked again', async () => {
    const { session, getFullText } = await openRequest();

    const { json: first } = await getFullText();
    session.work().ask('cd api\ngit push');
    const { json: second } = await getFullText();

    expect(first.lines).toEqual([
      { text: 'cd api', style: 'code' },
      { text: 'git push', style: 'code' },
    ]);
    expect(second.lines).toEqual(first.lines);
    expect(second.id).not.toBe(first.id);
  });

  it('has nothing once the request is decided', async () => {
    const { session, getFullText } = await openRequest();

    session.work();

    expect((await getFullText()).status).toBe(404);
  });

  it('has nothing under HIDE_DETAILS', async () => {
    const { world, getFullText } = await openRequest();

    configure(world, { HIDE_DETAILS: 1 });

    expect((await getFullText()).status).toBe(404);
  });

  it.each(['/full-text', '/full-text?session=unknown'])('has nothing at %s', async (route) => {
    const { server } = await openRequest();

    expect((await server.get(route)).status).toBe(404);
  });
});
