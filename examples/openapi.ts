// The hub's routes as an OpenAPI document, from the schemas that the routes use.
import * as z from 'zod/mini';
import {
  healthSchema,
  hookSchema,
  hubSchema,
  REPORT_STATES,
  reportSchema,
  standbySchema,
  statusLineSchema,
  statusSchema,
  TOKEN_HEADER,
} from '../bridge/hub/protocol.ts';
import { snapshotSchema } from '../core/snapshot.ts';

const SCHEMAS = {
  Report: reportSchema,
  Hook: hookSchema,
  StatusLine: statusLineSchema,
  Snapshot: snapshotSchema(),
  Status: statusSchema,
  Health: healthSchema,
  Hub: hubSchema,
  Standby: standbySchema,
  Done: z.object({ ok: z.literal(true), created: z.optional(z.boolean()) }),
  Empty: z.object({}),
  Refusal: z.object({ error: z.string() }),
};
type Name = keyof typeof SCHEMAS;

const reference = (name: Name): object => ({ $ref: `#/components/schemas/${name}` });
const json = (schema: object): object => ({ content: { 'application/json': { schema } } });
const parameter = (name: string, place: string, schema: object = { type: 'string' }): object => ({
  ...{ name, in: place, schema },
  required: place === 'path',
});
const HOST_HEADERS = [parameter('X-Busybar-Host', 'header'), parameter('X-Busybar-Host-Tag', 'header')];

function operation(summary: string, reply: object, body?: Name, parameters?: object[]): object {
  return {
    ...{ summary, parameters, requestBody: body && json(reference(body)) },
    responses: {
      200: { description: 'Done', ...json(reply) },
      '4XX': { $ref: '#/components/responses/Refused' },
    },
  };
}

export function openApi(): string {
  const status = { get: operation('The session that the Bar shows', reference('Status')) };
  const mirror = parameter('X-Busybar-Mirror', 'header', { const: '1' });
  const state = parameter('state', 'query', { enum: [...REPORT_STATES, 'ENDED'], default: 'WORKING' });
  const paths = {
    '/v1/report': {
      post: operation('Merge fields into a session', reference('Done'), 'Report', [...HOST_HEADERS, mirror]),
    },
    '/state': {
      post: operation("Set a Claude Code session's state", reference('Empty'), 'Hook', [
        state,
        ...HOST_HEADERS,
      ]),
    },
    '/statusline': {
      post: operation(
        "Take the figures from Claude Code's status line input",
        reference('Empty'),
        'StatusLine',
        HOST_HEADERS,
      ),
    },
    '/v1/snapshots/{sender}': {
      put: operation("Replace a computer's sessions for 35 s", reference('Done'), 'Snapshot', [
        parameter('sender', 'path'),
      ]),
    },
    '/v1/snapshots': {
      get: operation("Every computer's sessions", { type: 'array', items: reference('Snapshot') }),
    },
    '/status': status,
    '/v1/status': status,
    '/health': { get: operation('Every session', reference('Health')) },
    '/hub': { get: operation('The process and its link to the Bar', reference('Hub')) },
    '/standby': { get: operation("A standby's view of its hub; 404 on any other", reference('Standby')) },
    '/redraw': { post: operation('Send the whole picture to the Bar again', reference('Done')) },
    '/shutdown': { post: operation('Stop serve; only from its own computer', reference('Done')) },
  };
  const schemas = Object.entries(SCHEMAS).map(([name, schema]): [string, object] => [
    name,
    { ...z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }), $schema: undefined },
  ]);
  const refusals =
    '400 a field is wrong, 401 the token is, 403 the Host or Origin is, 413 too large, 429 too many.';
  const document = {
    openapi: '3.1.0',
    info: { title: 'claudebar hub', version: '1', description: 'Requests from loopback need no token.' },
    servers: [{ url: 'http://127.0.0.1:8765' }],
    security: [{ token: [] }, {}],
    paths,
    components: {
      schemas: Object.fromEntries(schemas),
      responses: { Refused: { description: refusals, ...json(reference('Refusal')) } },
      securitySchemes: { token: { type: 'apiKey', in: 'header', name: TOKEN_HEADER } },
    },
  };
  return `${JSON.stringify(document, null, 2)}\n`;
}
