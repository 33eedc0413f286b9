import { isIPv6 } from 'node:net';
import type { Range } from '../markers.js';

/** This host, private and link-local networks, carrier NAT, multicast and netmasks. */
const NOT_PUBLIC =
  /^(?:0|10|127|169\.254|172\.(?:1[6-9]|2\d|3[01])|192\.168|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\./;

export function isPublicIpv4(text: string): boolean {
  const octets = text.split('.').map(Number);
  // x.y.0.0 is a network or a browser version, not somebody's address.
  const isNetwork = octets[2] === 0 && octets[3] === 0;
  return octets.every((octet) => octet <= 255) && octets[0]! < 224 && !isNetwork && !NOT_PUBLIC.test(octets.join('.'));
}

/** The longest address at the start of the match, which may go on with a port or a full stop. */
export function ipv6At(match: RegExpExecArray): Range[] {
  for (let length = match[0].length; length > 6; length--) {
    if (isIPv6(match[0].slice(0, length))) return [[match.index, match.index + length]];
  }
  return [];
}
