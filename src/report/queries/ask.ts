import { UserError } from '../../user-error.js';
import { unknownNames } from '../analysis/known-names.js';
import { Traffic } from '../analysis/traffic.js';
import type { Narrowing } from '../input/narrowing.js';
import { joinedTallies, type Store } from '../store/store.js';
import { otherFilterHint, type Context } from '../view/context.js';
import { FILTERS, NO_FILTER, readFilter, type ReadFilter } from './filters.js';
import { readArguments, type Given, type Parameters } from './parameter.js';
import { QUESTIONS, type AnswerTo, type Asking, type Question, type QuestionName } from './questions.js';

/** What holds for every question that comes through one door. */
export interface Door {
  readonly store: Store;
  /** For a comparison of two sources. */
  readonly later?: Store;
  /** From `readFilter`. No answer shows a call outside them. */
  readonly bounds?: ReadFilter;
  readonly withBodies: boolean;
}

/** A question with valid arguments. */
export interface Asked<Name extends QuestionName> {
  /** What a source that is read for this question alone may leave out, and whether it must keep bodies. */
  readonly narrowing: Narrowing;
  readonly needsBodies: boolean;
  traffic(door: Door): Traffic;
  answer(door: Door): AnswerTo<Name>;
  /** Lines as they are: pass them through `printable` before they reach a terminal. */
  text(answer: AnswerTo<Name>): string[];
}

export function parametersOf(name: QuestionName): Parameters {
  return { ...QUESTIONS[name].parameters, ...FILTERS };
}

/** Throws a `UserError` that says how to mend a wrong argument. */
export function ask<Name extends QuestionName>(
  name: Name,
  given: Given,
  asking: Asking = { spell: (own) => own },
): Asked<Name> {
  const question = QUESTIONS[name] as Question;
  const args = readArguments(parametersOf(name), given, asking.spell);
  const { filter, given: givenFilter } = readFilter(given, asking.spell);
  question.check?.(args, asking);

  const { sinceMs, untilMs, services } = filter;
  const withContext = question.needs.includes('context');
  const traceId = withContext ? undefined : (filter.traceId ?? (args.id as string | undefined)?.toLowerCase());
  const traffic = ({ store, bounds = NO_FILTER, withBodies }: Door): Traffic =>
    new Traffic({ store, bounds: bounds.filter, withBodies }, filter);
  return {
    narrowing: { sinceMs, untilMs, services, traceId, withContext },
    needsBodies: question.needs.includes('bodies'),
    traffic,
    answer(door) {
      const [own, later] = [traffic(door), door.later && traffic({ ...door, store: door.later })];
      const unknown = unknownNames(own, later);
      const context: Context = {
        ...(Object.keys(givenFilter).length > 0 && { filter: givenFilter }),
        ...(Object.keys(door.bounds?.given ?? {}).length > 0 && { fixed_filter: door.bounds?.given }),
        ...(unknown.length > 0 && { unknown_names: unknown }),
        input: door.later ? joinedTallies(door.store.tally, door.later.tally) : door.store.tally,
      };
      try {
        return { ...question.answer(own, args, later), ...context } as AnswerTo<Name>;
      } catch (error) {
        // A name under the wrong filter leaves no calls, which is then the likely cause.
        const hints = unknown.flatMap((one) => otherFilterHint(one, asking.spell) ?? []);
        if (error instanceof UserError) error.message = [error.message, ...hints].join(' ');
        throw error;
      }
    },
    text: (answer) => question.text?.(answer, asking.spell, args) ?? [],
  };
}
