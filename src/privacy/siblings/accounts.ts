import { wordsOf } from '../fields/classify-field.js';
import { isSensitive } from '../fields/field-verdict.js';
import { kindByLabels, LONGEST_LABEL } from '../fields/siblings.js';
import { hasIbanLayout } from '../values/ibans.js';
import { hasNationalIdLayout } from '../values/national-ids.js';
import { hasKey, type SiblingRule } from './rule.js';

// A number that is mistyped or made up fails its checksum, and is still nearly someone's. So here its field decides.

/** The last word of a field that holds an account, or a party to a payment. */
export const ACCOUNT_KEY: RegExp =
  /^(?:account|acct|card|routing|identification|recipient|receiver|sender|payee|payer|beneficiary|creditor|debtor|counterparty|destination|konto|cuenta|compte|conta|conto|rekening|document[eo]?)s?$/;
/** Any word of a field whose `number` is someone's. */
const NUMBERED =
  /^(?:account|acct|card|bank|ach|tax|vat|identification|identity|national|document|licen[cs]e|insurance|policy)s?$/;
const OF_A_CARD =
  /^(?:cv[cv]2?|exp(?:iry|iration)?_?(?:month|year)|(?:card_?)?holder(?:_?name)?|routing|sort_?code|bank)/i;
const OF_A_PAYMENT = /^(?:amount|currency)$/i;
/** An AWS account has twelve digits. */
const OF_A_CLOUD = /arn$|region|^detail-type$|^resources$/i;

/** Seven digits or more, perhaps in groups, that are no date. An id with a prefix, such as `acct_1`, is not one. */
const DIGITS = /^(?!(?:19|20)\d\d[/-]\d\d[/-]\d\d|\d\d?[/-]\d\d?[/-]\d{4}$)\d(?:[ /-]?\d){6,33}(?:-?[A-Z])?$/;

/** But for a document's own, such as `INV-00412`. */
const LONG_NUMBER = /^(?![A-Z]+-).*\d(?:\D?\d){4}/;

const textOf = (value: unknown): string =>
  typeof value === 'number' || typeof value === 'string' ? String(value).slice(0, LONGEST_LABEL) : '';

function isAccountNumber(value: unknown): boolean {
  if (Array.isArray(value)) return value.slice(0, 20).some((item) => !Array.isArray(item) && isAccountNumber(item));
  const text = textOf(value);
  return DIGITS.test(text) || hasIbanLayout(text) || hasNationalIdLayout(text);
}

export const accountNumber: SiblingRule = (_, ownKind, context, value) => {
  if (!isAccountNumber(value)) return ownKind;
  return /^\d{12}$/.test(textOf(value)) && hasKey(context, OF_A_CLOUD) ? ownKind : 'personal';
};

/** `from` and `to` are accounts beside an amount; elsewhere they are offsets, times and much else. */
export const transferParty: SiblingRule = (_, ownKind, context, value) =>
  isAccountNumber(value) && hasKey(context, OF_A_PAYMENT) ? 'personal' : ownKind;

/** A bare `number` is of what its record is: `card: {number}`, `{type: 'ssn', number}`. */
export const bareNumber: SiblingRule = (holder, ownKind, context, value) => {
  if (!LONG_NUMBER.test(textOf(value))) return ownKind;
  const isLabelled = isSensitive((context.labelled ??= kindByLabels(holder, context)));
  const isOwned = hasKey(context, OF_A_CARD) || wordsOf(context.parent).some((word) => NUMBERED.test(word));
  return isLabelled || isOwned ? 'personal' : ownKind;
};
