// Compiled by safe.test.js, which fails if a line that is marked as an error compiles.
import { joinSafe, ownText, replaceInSafe, type Safe } from '../../src/privacy/safe.js';

declare const callerText: string;
declare const outcome: 'ok' | 'refused' | 404;

export const accepted: Safe[] = [ownText('ok'), ownText(outcome), joinSafe([ownText(1), ownText('a')], '.')];

// @ts-expect-error
ownText(callerText);
// @ts-expect-error
ownText(`id_${callerText}`);
// @ts-expect-error
ownText(callerText.length > 0 ? callerText : 1);
// @ts-expect-error
joinSafe([callerText], '.');
// @ts-expect-error
joinSafe(accepted, callerText);
// @ts-expect-error
replaceInSafe(ownText('a'), /a/g, () => callerText);
