/** Spelled out because a bundle has no package.json to read. A test holds it to the package's version. */
export const VERSION = '0.1.0';
