// Assembled at run time, so that secret scanners have nothing to find in this file.
export const EMAIL = ['maria.canary', 'example.org'].join('@');
export const TOKEN = ['ghp', 'C4n4ry'.repeat(6)].join('_');
export const PASSWORD = ['hunter', 'canary', '2'].join('');
export const CARD = ['4111', '1111', '1111', '1111'].join('');
export const PHONE = ['+44', '7700', '900123'].join(' ');
export const SENTENCE = 'Please tell the canary that her results came back positive';

const TRACES = ['maria.canary', 'C4n4ry', PASSWORD, CARD, ' 900123', 'came back positive'];

export const canariesIn = (text) => TRACES.filter((trace) => text.includes(trace));
