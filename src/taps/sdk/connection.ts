import { randomBytes } from 'node:crypto';
import { context, createContextKey, trace, type Context, type Span } from '@opentelemetry/api';
import { fieldsOf, type Fields } from '../../methods/fields.js';
import type { CallRecord } from '../../methods/record.js';
import { declaredName } from '../../methods/tool-list.js';
import { sessionDigest } from '../../privacy/hash.js';
import type { Safe } from '../../privacy/safe.js';
import { ServerCall } from '../../telemetry/server-call.js';
import type { Binding } from './bindings.js';
import { ServerTools } from './server-tools.js';
import { headerReaderOf, isStdio, warnOfMissingField, type Server, type Transport } from './shapes.js';

const CURRENT_CALL = createContextKey('mcp-spans call');

const FIRST_STATELESS_PROTOCOL = '2026-07-28';

/** The open calls of one server on one transport. */
export class Connection {
  readonly tools: ServerTools;
  protocolVersion: unknown;
  readonly #server: Server;
  readonly #transport: Transport;
  readonly #overPipe: boolean;
  readonly #spanAtConnect: Span | undefined = trace.getActiveSpan();
  /** A list for each id, as a caller may use one id twice. */
  readonly #open = new Map<unknown, ServerCall[]>();
  #session: { readonly id: unknown; readonly digest: Safe } | undefined;
  #closingCancels = false;

  constructor(server: Server, transport: Transport) {
    this.#server = server;
    this.#transport = transport;
    this.#overPipe = isStdio(transport);
    this.tools = ServerTools.of(server);
    this.tools.findEvidence = (id) => this.find(id)?.evidence;
  }

  begin(request: Fields, extra: Fields, { recorder, labels }: Binding): ServerCall {
    const server = this.#server;
    const header = headerReaderOf(fieldsOf(extra.requestInfo ?? extra.request).headers);
    const sessionId = this.#sessionId(header !== undefined);
    const serverName = fieldsOf(server._serverInfo).name;
    if (!server._serverInfo) warnOfMissingField('_serverInfo', 'spans have no server name');
    const record: CallRecord = {
      sessionId,
      networkTransport: header ? 'tcp' : this.#overPipe ? 'pipe' : undefined,
      networkProtocol: header && 'http',
      serverName: typeof serverName === 'string' ? declaredName(serverName, recorder.settings.rules) : undefined,
      connector: labels.connector,
      profile: labels.profile,
    };
    const { id } = request;
    const connectedPerRequest = sessionId === undefined;
    const call = new ServerCall(recorder, {
      request,
      record,
      header,
      overPipe: this.#overPipe,
      spanAtConnect: this.#spanAtConnect,
      connectedPerRequest,
      authInfo: extra.authInfo,
      clientName: fieldsOf(server.getClientVersion()).name,
      protocolVersion: this.protocolVersion ?? server.getNegotiatedProtocolVersion?.(),
      tool:
        request.method === 'tools/call'
          ? this.tools.find(fieldsOf(request.params).name, extra, connectedPerRequest ? recorder : undefined)
          : 'unsure',
      onEnd: (ended): void => this.#remove(id, ended),
    });
    // From this revision on, an HTTP client cancels by dropping the stream.
    this.#closingCancels = header !== undefined && (record.protocolVersion ?? '') >= FIRST_STATELESS_PROTOCOL;
    const sameId = this.#open.get(id);
    if (sameId) sameId.push(call);
    else this.#open.set(id, [call]);
    return call;
  }

  /** The context for a call's handler. Only a call that shares its id needs to be marked in it. */
  contextOf(call: ServerCall, id: unknown): Context {
    return this.#open.get(id)?.length === 1 ? call.context : call.context.setValue(CURRENT_CALL, call);
  }

  /** Of calls that share an id, the one whose context this is, else the oldest. */
  find(id: unknown): ServerCall | undefined {
    const calls = this.#open.get(id);
    if (!calls || calls.length === 1) return calls?.[0];
    const current = context.active().getValue(CURRENT_CALL) as ServerCall;
    return calls.includes(current) ? current : calls[0];
  }

  cancel(id: unknown): void {
    // SDK 1.x ignores a cancellation of id 0, and still answers.
    if (id === 0 && !this.#server.getNegotiatedProtocolVersion) return;
    // The SDKs can abort only the newest call of an id.
    this.#open.get(id)?.at(-1)?.giveUp('cancelled');
  }

  close(): void {
    const outcome = this.#closingCancels ? 'cancelled' : 'connection_closed';
    for (const call of [...this.#open.values()].flat()) call.giveUp(outcome);
  }

  #remove(id: unknown, call: ServerCall): void {
    const calls = this.#open.get(id) ?? [];
    if (calls.length <= 1) this.#open.delete(id);
    else calls.splice(calls.indexOf(call), 1);
  }

  #sessionId(overHttp: boolean): Safe | undefined {
    const id = this.#transport.sessionId;
    if (typeof id !== 'string' && overHttp) return undefined;
    if (!this.#session || this.#session.id !== id) {
      this.#session = { id, digest: sessionDigest(typeof id === 'string' ? id : randomBytes(16).toString('hex')) };
    }
    return this.#session.digest;
  }
}
