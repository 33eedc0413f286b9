import { groupBy } from '../statistics.js';
import type { NamedRoute, ToolName } from './table.js';

export function keyOfTool({ tool, server }: ToolName): string {
  return JSON.stringify([tool, server]);
}

/**
 * A request that was refused at the door reached no server, and a server that dies at its start never gives its name.
 * Where only one server has the tool, or else the service, the request was meant for that one.
 * Returns the routes whose tool is now on another server.
 */
export function nameRoutes(routes: readonly NamedRoute[]): NamedRoute[] {
  const named = routes.filter(({ serverName }) => serverName !== undefined);
  const ofTool = onlyServers(
    named.filter(({ kind }) => kind === 'call'),
    ({ name }) => name.tool,
  );
  const ofService = onlyServers(named, ({ resource }) => resource.service);
  const servers = new Set(named.map(({ serverName }) => serverName));
  const names = new Map<string, ToolName>();
  return routes.filter((route) => {
    const { kind, name: known, serverName, resource } = route;
    const server = serverName ?? (kind === 'call' ? ofTool.get(known.tool) : undefined) ?? null;
    const name = { tool: known.tool, server };
    route.name = names.get(keyOfTool(name)) ?? name;
    names.set(keyOfTool(name), route.name);
    const { service } = resource;
    // Calls without a server must not be mixed up with those of another that has their service's name.
    const standIn = ofService.get(service) ?? (kind === 'call' && servers.has(service) ? undefined : service);
    route.host = server ?? (service && standIn) ?? null;
    return server !== known.server;
  });
}

function onlyServers<Key>(
  routes: readonly NamedRoute[],
  keyOf: (route: NamedRoute) => Key,
): Map<Key, string | undefined> {
  return new Map(
    [...groupBy(routes, keyOf)].map(([key, own]) => {
      const [only, another] = new Set(own.map(({ serverName }) => serverName));
      return [key, another === undefined ? only : undefined];
    }),
  );
}
