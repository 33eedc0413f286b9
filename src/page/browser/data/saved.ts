import { count } from '../../../report/format.js';
import type { AnswerTo, QuestionName } from '../../../report/queries/questions.js';
import { ENDED_ON_FAILURE, factsOf, hasWords, wordsIn, type Excerpt } from '../../../report/view/call-words.js';
import type { Saved } from '../../contract.js';
import { Refusal, type Source } from './source.js';

type Answers = {
  readonly [Name in QuestionName]?: (given: URLSearchParams) => Omit<AnswerTo<Name>, 'input'> | undefined;
};

export const LEFT_OUT = 'It was left out to keep this page small.';

/** Answers from what a saved page holds. */
export function openSaved(saved: Saved): Source {
  const { about, report, most_rows, tools, calls, excerpts, sessions } = saved;
  const byId = new Map(calls.map((call) => [call.span_id, call]));
  const wordsOf = (given: URLSearchParams): string[] => wordsIn(given.get('search') ?? '');

  const answers: Answers = {
    report: () => report,
    show(given) {
      const call = byId.get(given.get('id') ?? '');
      return call && { ...call, other_matches: [] };
    },
    surroundings: (given) => ({ excerpt: excerptFor(excerpts, given.get('id') ?? '') ?? null }),
    samples: (given) => ({
      tools: tools
        .filter(({ tool }) => tool === given.get('tool'))
        .map(({ samples, ...tool }) => ({ ...tool, calls: samples.flatMap((id) => byId.get(id) ?? []) })),
    }),
    search_calls(given) {
      const words = wordsOf(given);
      const found = calls.filter((call) => {
        const bodies = [call.arguments ?? '', call.result ?? ''].map((body) => JSON.stringify(body));
        return hasWords([...Object.values(factsOf(call)), ...bodies, ...call.record_ids], words);
      });
      return { calls: found, next_cursor: null };
    },
    search_sessions(given) {
      const words = wordsOf(given);
      const found = sessions.filter(({ session_id: id, servers, client, started_at, ended_on_failure }) => {
        const lines = excerpts.flatMap((excerpt) => (excerpt.id === id ? excerpt.lines : []));
        const texts = [id, ...servers, client, started_at, ended_on_failure ? ENDED_ON_FAILURE : ''];
        const inCalls = lines.flatMap(({ span_id, tool, ending, trouble }) => [span_id, tool, ending, trouble]);
        return (ended_on_failure || !given.has('ended_on_failure')) && hasWords([...texts, ...inCalls], words);
      });
      return { sessions: found, next_cursor: null };
    },
  };

  return {
    about,
    isLive: false,
    notes:
      most_rows === null
        ? []
        : [`To keep this page small, each list has only its first ${count(most_rows)} rows. --json has them all.`],
    ask(name, given) {
      const answer = answers[name]?.(given);
      return answer ? Promise.resolve({ input: report.input, ...answer }) : Promise.reject(new Refusal(LEFT_OUT));
    },
  };
}

/** The one that has the call nearest to its middle, or else one of the session with that id. */
function excerptFor(excerpts: readonly Excerpt[], id: string): Excerpt | undefined {
  const indexIn = ({ lines }: Excerpt): number => lines.findIndex(({ span_id }) => span_id === id);
  const offCentre = (excerpt: Excerpt): number => Math.abs(indexIn(excerpt) - excerpt.lines.length / 2);
  const [best] = excerpts.filter((excerpt) => indexIn(excerpt) >= 0).sort((a, b) => offCentre(a) - offCentre(b));
  return best ?? excerpts.find((excerpt) => excerpt.id === id);
}
