const CONDITIONS = `diabet\\w* cancer tumou?r hiv copd adhd ptsd asthma autis\\w+ bipolar schizo\\w+ depression
  anxiety dementia epilep\\w+ pregnan\\w+ hypertension fibrillation migraine chemo\\w* insulin biopsy abortion
  miscarriage eczema insomnia obesity lymphoma herpes psoriasis syndrome disease disorder addiction sertraline
  warfarin prednisone covid ivf maternity bereavement`;
const MARITAL_STATUSES = 'married divorced widowed';
/** Of illnesses, operations and drugs. */
const ENDINGS = `itis a?emia noma pathy ectomy oscopy oplasty algia phobia dipine thiazide thyroxine triptan pril
  statin azole mycin cillin formin olol sartan azepam oxetine profen codone`;
/** But for `diagnosis` and `prognosis`, which name columns. */
const OSIS = '(?:[^n]|[^g]n)osis';

const anyOf = (words: string): string => words.split(/\s+/).join('|');

/** Written so that RE2 reads it too. */
export const HEALTH_WORD: RegExp = new RegExp(
  `\\b(?:${anyOf(`${CONDITIONS} ${MARITAL_STATUSES}`)}|[a-z]{2,}(?:${anyOf(ENDINGS)}|${OSIS}))\\b`,
  'i',
);
