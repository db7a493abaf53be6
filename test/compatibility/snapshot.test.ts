// Sandboxes, hubs and their clients are upgraded at different times, so snapshots must cross between release
// 77207e7 and this code in both directions. snapshot.schema.json is from that release's docs/openapi.json.
// Never regenerate or edit the records: see home.test.ts.
import { once } from 'node:events';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import * as z from 'zod';
import { filesIn, read } from '../support/files.ts';
import { drop, hostWorld, relayOf } from '../support/sandbox.ts';
import { ask, eventually } from '../support/serving.ts';
import { createWorld } from '../support/world.ts';
import { byId, openReleasedHome, readRecord, serveWith } from './fixture.ts';

const jsonSchema = readRecord('snapshot.schema.json');
// The release takes and sends a colour in either case. Its JSON Schema has no way to carry the pattern's `i` flag.
const [colour] = jsonSchema.properties.sessions.items.properties.glance.properties.tint.anyOf;
colour.pattern = colour.pattern.replace('a-f', 'a-fA-F');
const releasedSchema = z.fromJSONSchema(jsonSchema);

describe("the release's snapshot", () => {
  const { fromSandbox, toHub } = readRecord('snapshots.yaml', { HOME: '/home/guest' });

  /** The rows that `status --json` should have for a snapshot, without their times. */
  function rowsFor({ sessions }, origin) {
    const notInJson = ['turn', 'age', 'quietFrom', 'isSlow', 'glance'];
    const rows = sessions.map((session) => ({
      ...Object.fromEntries(Object.entries(session).filter(([field]) => !notInJson.includes(field))),
      origin,
      slow: session.isSlow,
      quietSince: session.quietFrom === null ? null : expect.any(String),
    }));
    return byId(rows);
  }

  it('is taken from the sandbox bridge', async () => {
    const host = hostWorld();
    drop(host, fromSandbox);
    expect(await host.cli('bridge', 'import')).toMatchObject({ code: 0, err: '' });
    expect(byId(await host.sessions('--all'))).toMatchObject(rowsFor(fromSandbox, 'sbx:desk-box'));
  });

  it('is taken by the hub, with its ages and its BUSY Bar hints', async () => {
    const hub = createWorld();
    const server = await serveWith(hub);
    const reply = await ask(server.port, 'PUT', readRecord('shown.yaml').senderPath, { body: toHub });
    expect(reply.status).toBe(200);

    const rows = byId(await hub.sessions('--all'));
    expect(rows).toMatchObject(rowsFor(toHub, 'remote:desk'));
    const [listed] = (await server.get('/v1/snapshots')).json;
    for (const { id, age, quietFrom, glance, hidden } of toHub.sessions) {
      expect(hub.now - Date.parse(rows[id].since), id).toBe(age);
      if (!hidden) expect(byId(listed.sessions)[rows[id].key], id).toMatchObject({ quietFrom, glance });
    }
  });
});

describe("this code's snapshot", () => {
  function expectAsReleased(snapshot, { version, name, sessions }) {
    expect(releasedSchema.safeParse(snapshot).error).toBeUndefined();
    expect({ ...snapshot, sessions: byId(snapshot.sessions) }).toMatchObject({
      version,
      name,
      sessions: byId(sessions),
    });
  }

  async function recordingHub() {
    const requests = [];
    const server = http.createServer(async (incoming, outgoing) => {
      const { method, url, headers } = incoming;
      requests.push({ method, url, headers, body: await json(incoming) });
      outgoing.end('{"ok":true}');
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    return { requests, url: `http://127.0.0.1:${server.address().port}` };
  }

  it('from a sandbox is valid for the release, and has all that the release sent', async () => {
    const { world, record } = await openReleasedHome();
    const host = hostWorld();
    await relayOf(world, host, 'desk-box')();

    const [file] = filesIn(host.paths.bridge);
    expectAsReleased(JSON.parse(read(file)), record('snapshots.yaml').fromSandbox);
  });

  it('to a hub is valid for the release, has all that the release sent, and keeps its sender id', async () => {
    const { world, record } = await openReleasedHome();
    const hub = await recordingHub();
    await serveWith(world, { BUSYBAR_HUB: hub.url });
    await eventually(() => expect(hub.requests).not.toEqual([]));

    const { senderPath, config } = record('shown.yaml');
    const [request] = hub.requests;
    expect(request).toMatchObject({
      method: 'PUT',
      url: senderPath,
      headers: { 'x-busybar-token': config.BUSYBAR_HUB_TOKEN },
    });
    expectAsReleased(request.body, record('snapshots.yaml').toHub);
  });

  it("in the hub's list is valid for a standby that runs the release", async () => {
    const server = await serveWith((await openReleasedHome()).world);
    const { json: snapshots } = await server.get('/v1/snapshots');
    expect(z.array(releasedSchema).safeParse(snapshots).error).toBeUndefined();
    expect(snapshots).toContainEqual(expect.objectContaining({ name: 'desk', stream: 'hub' }));
  });
});
