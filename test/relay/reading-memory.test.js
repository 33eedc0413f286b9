import { expect, test } from 'vitest';
import { Offers } from '../../dist/taps/http/offers.js';
import { holdRequest, releaseRequest } from '../../dist/telemetry/held-requests.js';

const MIB = 1024 * 1024;

test('of what a server says of itself, only its name and version are kept', () => {
  const offer = new Offers().forNewCaller('/mcp');
  offer.learnServer({ name: 'depot', version: '1', icons: ['x'.repeat(MIB)] });
  expect(offer.serverInfo).toEqual({ name: 'depot', version: '1' });
});

test('callers share a listing that is the same, and past the limit the oldest lose one that is not', () => {
  const keepsFirstListing = (describe) => {
    const offers = new Offers();
    const callers = Array.from({ length: 20 }, (_, index) => {
      const offer = offers.forNewCaller('/mcp');
      offer.learnTools({ tools: [{ name: 'act', inputSchema: { description: describe(index).repeat(MIB) } }] }, true);
      return offer;
    });
    expect(callers.at(-1).tool('invented')).toBe('absent');
    return callers[0].tool('invented') === 'absent';
  };
  expect([keepsFirstListing(() => 'x'), keepsFirstListing((index) => String(index % 10))]).toEqual([true, false]);
});

test('past 64 MiB of open requests, the oldest give up their arguments', () => {
  const shed = [];
  const requests = Array.from({ length: 11 }, (_, index) => ({ shed: () => shed.push(index) }));
  for (const request of requests) holdRequest(request, 7 * MIB);
  requests.forEach(releaseRequest);
  holdRequest(requests[0], 7 * MIB);
  releaseRequest(requests[0]);
  expect(shed).toEqual([0, 1]);
});
