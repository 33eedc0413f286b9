import { randomUUID } from 'node:crypto';
import type { Side } from '../answers/answer.js';
import { fieldsOf } from '../methods/fields.js';
import type { Offer } from '../methods/offer.js';
import type { CallRecord } from '../methods/record.js';
import type { Knowledge } from '../methods/row.js';
import { declaredName } from '../methods/tool-list.js';
import { sessionDigest } from '../privacy/hash.js';
import { vouchLabel, vouchProtocolVersion } from '../privacy/vouch.js';
import type { Binding } from '../telemetry/recorder.js';

/** What a tap knows of a connection. It goes before what the messages have shown. None of it is safe yet. */
export interface Facts {
  readonly sessionId?: unknown;
  readonly clientInfo?: unknown;
  readonly serverInfo?: unknown;
  readonly protocolVersion?: unknown;
}

/** Absent in memory. A client has its server's URL; on a server, a request's headers tell that it came over HTTP. */
export type Network = 'pipe' | 'http' | URL | undefined;

/** Who is talking, and over what: the part of a record that is the same for each request of a connection. */
export class Peers implements Knowledge {
  clientInfo: unknown;
  protocolVersion: unknown;
  network: Network;
  readonly offer: Offer;
  readonly #role: Side;
  #connectionId: string | undefined;
  #described: { readonly from: readonly unknown[]; readonly record: CallRecord } | undefined;

  constructor(role: Side, network: Network, offer: Offer) {
    this.#role = role;
    this.network = network;
    this.offer = offer;
  }

  /** Vouching is done again only when something has changed. The record is shared, so callers copy it. */
  describe(binding: Binding, facts: Facts): Readonly<CallRecord> {
    const from = [
      binding,
      this.network,
      facts.sessionId,
      facts.clientInfo ?? this.clientInfo,
      facts.serverInfo ?? this.offer.serverInfo,
      facts.protocolVersion ?? this.protocolVersion,
    ] as const;
    if (!this.#described?.from.every((fact, index) => fact === from[index])) {
      this.#described = { from, record: this.#vouch(...from) };
    }
    return this.#described.record;
  }

  #vouch(
    binding: Binding,
    network: Network,
    session: unknown,
    client: unknown,
    server: unknown,
    version: unknown,
  ): CallRecord {
    const { rules } = binding.recorder.settings;
    const overHttp = network !== undefined && network !== 'pipe';
    const isServer = this.#role === 'server';
    // A pipe has no session id, but is one session all the same.
    const sessionId =
      typeof session === 'string' || overHttp || !isServer ? session : (this.#connectionId ??= randomUUID());
    const { name, version: serverVersion } = fieldsOf(server);
    const record: CallRecord = {
      ...binding.labels,
      sessionId: typeof sessionId === 'string' ? sessionDigest(sessionId) : undefined,
      networkTransport: overHttp ? 'tcp' : network,
      networkProtocol: overHttp ? 'http' : undefined,
      protocolVersion: vouchProtocolVersion(version),
      clientName: vouchLabel(fieldsOf(client).name, rules),
      serverName: isServer && typeof name === 'string' ? declaredName(name, rules) : vouchLabel(name, rules),
      serverVersion: vouchLabel(serverVersion, rules),
    };
    if (network instanceof URL) {
      record.serverAddress = declaredName(network.hostname, rules);
      record.serverPort = Number(network.port || (network.protocol === 'https:' ? 443 : 80));
    }
    return record;
  }
}
