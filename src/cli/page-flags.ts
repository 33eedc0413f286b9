import { flag, text, type Parameter } from '../report/queries/parameter.js';
import { UserError } from '../user-error.js';

/** Gives the parts between which a trace's id belongs. */
const traceUrl: Parameter<string[]> = {
  ...text('url', 'Link each call in the page to its trace, as in http://localhost:16686/trace/{trace_id}'),
  parse(template) {
    const parts = template.split(/\{trace_?id\}/i);
    if (/^https?:\/\//i.test(template) && parts.length > 1) return parts;
    throw new UserError('--trace-url takes an http or https URL with {trace_id} in it.');
  },
};

/** For the page, whether it is saved or served. */
export const PAGE_FLAGS = { no_bodies: flag('Leave arguments and results out of the page'), trace_url: traceUrl };
