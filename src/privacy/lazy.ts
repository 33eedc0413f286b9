/** A table that is built on first use, so that importing the rules stays cheap. */
export function lazy<T>(build: () => T): () => T {
  let built: T | undefined;
  return () => (built ??= build());
}

/** The same for a table that depends on a user's rules, and lasts as long as they do. */
export function perRules<Rules extends object, T>(build: (rules: Rules) => T): (rules: Rules) => T {
  const built = new WeakMap<Rules, T>();
  return (rules) => {
    let table = built.get(rules);
    if (table === undefined) built.set(rules, (table = build(rules)));
    return table;
  };
}
