import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import type { HeaderChanges } from './headers.js';
import { foreignHeader, isLoopback, isWelcome } from './host-guard.js';

export interface AddressOptions {
  readonly to: URL;
  readonly allowedHosts: ReadonlySet<string>;
  readonly keepsHost: boolean;
}

const ABSOLUTE = /^(?<origin>(?:https?:)?\/\/[^/\\?#]+)(?<rest>.*)$/is;
const TARGET = /^(?<path>[^?#]*)\??(?<query>[^#]*)/;
/** It must name the address that the client knows, and a server may take that from `Host`. */
const OAUTH_METADATA = '/.well-known/oauth-';

const nameOf = (parameter: string): string | undefined => new URLSearchParams(parameter).keys().next().value;

/** Translates between the address that clients know, which is the proxy's, and the server's own. */
export class Addresses {
  readonly #options: AddressOptions;
  readonly #isLocal: boolean;
  /** The last `Host` that was welcome. Parsing each would show in the time of a call. */
  #welcomeHost: string | undefined;

  constructor(options: AddressOptions) {
    this.#options = options;
    this.#isLocal = isLoopback(options.to.hostname);
  }

  /** A server on loopback gets a foreign header as it is, and judges it. Any other would never see it, so we do. */
  refusedHeader(headers: IncomingHttpHeaders): 'Host' | 'Origin' | undefined {
    return this.#isLocal ? undefined : foreignHeader(headers, this.#options.allowedHosts);
  }

  /** `Host` and `Origin`, where they name the proxy. */
  towardsServer({ headers: { host, origin }, url }: IncomingMessage): HeaderChanges {
    const { to, allowedHosts, keepsHost } = this.#options;
    if (host === undefined) return { host: to.host };
    if (keepsHost || (this.#isLocal && url!.startsWith(OAUTH_METADATA))) return {};
    if (host !== this.#welcomeHost && !isWelcome(host, allowedHosts)) return {};
    this.#welcomeHost = host;
    const isSameOrigin = origin?.split('://')[1]?.toLowerCase() === host.toLowerCase();
    return isSameOrigin ? { host: to.host, origin: to.origin } : { host: to.host };
  }

  /** Adds the server's own query. It may be a guard, such as `read_only=true`, so a client cannot override it. */
  targetFor(url: string): string {
    const { search, searchParams } = this.#options.to;
    if (search === '') return url;
    const { path, query } = TARGET.exec(url)!.groups!;
    const theirs = query!
      .split('&')
      .filter((parameter) => parameter !== '' && !searchParams.has(nameOf(parameter) ?? ''));
    return [path + search, ...theirs].join('&');
  }

  /**
   * A URL of the server's own origin, less that origin; nothing for any other. The client completes it with the
   * address that it knows, whatever stands between it and us.
   */
  towardsClient(url: string): string | undefined {
    const { origin, rest } = ABSOLUTE.exec(url)?.groups ?? {};
    if (origin === undefined || !this.#isServer(origin)) return undefined;
    // A path that starts with two slashes would be read as another host.
    if (/^[/\\]\s*[/\\]/.test(rest!)) return `/.${rest}`;
    return rest!.startsWith('/') ? rest : `/${rest!.replace(/^\\/, '')}`;
  }

  #isServer(origin: string): boolean {
    const { to } = this.#options;
    if (!URL.canParse(origin, to.href)) return false;
    const { protocol, hostname, port, username } = new URL(origin, to);
    const isSameHost = hostname === to.hostname || (this.#isLocal && isLoopback(hostname));
    // A server behind its own TLS front often takes itself for plain HTTP.
    return isSameHost && port === to.port && (protocol === to.protocol || protocol === 'http:') && username === '';
  }
}
