import { each, type FieldRule } from './field-kinds.js';
import * as other from './other-languages.js';

/** Roles that only a person has. */
export const PEOPLE = `user customer recipient sender author owner contact patient employee person member guest buyer
  seller holder cardholder assignee reporter reviewer committer manager attendee student passenger payer payee
  beneficiary signer spouse doctor candidate applicant organizer creator requester approver participant invitee
  subscriber supervisor physician collaborator caller callee shopper debtor creditor traveler practitioner`;

const NUMBERED = `card account acct routing license licence insurance id identity house cc tax member
  medical_record nhs medicare medicaid subscriber plate loyalty flyer identification vat fiscal national personal document contact sms caller callee direct`;

/** These come before the harmless last words, such as `id`, `code` and `status`. */
export const PHRASE_RULES: readonly FieldRule[] = [
  {
    name: 'secret phrase',
    kind: 'secret',
    decidesLabels: true,
    terms: {
      end: `session_id sess_id jsession_id phpsess_id seed_phrase recovery_phrase code_verifier
        ${each('auth authorization access verification security recovery backup otp mfa 2fa pin sms reset', 'code')}
        ${each('login door alarm gate unlock one_time', 'code')}
        ${each('access refresh auth api id bearer session oauth secret csrf', 'token')}
        security_answer password_hash token_hash key_hash webhook_url secure_string from_literal string_data
        ${each('secure secured encrypted sensitive', 'value')} encrypted_data secure_json_data
        snmp_community community_string`,
      whole: 'community',
    },
  },
  {
    name: 'personal phrase',
    kind: 'personal',
    decidesLabels: true,
    terms: {
      end: `${each('first last full given family middle maiden nick sur fore legal real preferred birth', 'name')}
        ${each(`billing shipping street city screen login principal ${PEOPLE}`, 'name')}
        ${each('national tax taxpayer passport citizen personal government voter vat fiscal', 'id')}
        ${each('national tax taxpayer personal', 'identifier')} national_identification name_on_card name_on_account fiscal_code wire_routing
        ${each('insurance insured medicare medicaid subscriber', 'id')}
        ${each(NUMBERED, 'number')} ${each(NUMBERED, 'num')} ${each(NUMBERED, 'no')}
        ${each('marital civil relationship veteran disability immigration pregnancy smoking hiv vaccination', 'status')}
        bank bank_account bank_detail born_at dob_date birth_date postal_code zip_code post_code sort_code address_line
        line_1 line_2 ip_address forwarded_for license_plate user_login user_tag gamer_tag user_slug`,
      whole: 'login nick',
    },
  },
  {
    name: 'pay or health phrase',
    kind: 'confidential',
    decidesLabels: true,
    terms: {
      end: `${each('pay hourly wage salary heart', 'rate')} ${each('pay salary wage income compensation', 'total')}
        ${each('diagnosis icd condition procedure', 'code')} ${each('blood allergy disability', 'type')}
        ${each('annual monthly household taxable', 'income')} ${each('annual yearly monthly hourly', 'base')} total_comp
        ${each('leave absence sick visit termination', 'reason')} pay_grade pay_band take_home sick_day
        pay_amount credit_score blood_group body_weight`,
    },
  },
];

export const SECRET_RULE: FieldRule = {
  name: 'secret',
  kind: 'secret',
  decidesLabels: true,
  terms: {
    anywhere: `token password passwd pwd pw pass passphrase passcode secret signature sig hmac cookie session sid
      authorization authentication auth credential cred bearer jwt otp totp pin cvv cvc csrf xsrf salt mnemonic dsn pat
      api_key private_key access_key secret_key requirepass masterauth psk ${other.SECRET.anywhere}`,
    inside: other.SECRET.inside,
  },
};

export const PERSONAL_RULE: FieldRule = {
  name: 'personal',
  kind: 'personal',
  decidesLabels: true,
  terms: {
    anywhere: `email mail phone telephone tel mobile cellphone fax msisdn whatsapp address addr street city zip postal
      hometown dob birth birthday birthplace born ssn sin nino social_security passport iban credit_card pan mrn aadhaar
      drivers_license driver_license ip latitude longitude lat lon lng latlng coordinate coord geo gps geolocation gender
      sex fname lname marital nationality citizenship ethnicity religion sexual_orientation pronoun imei
      itin bban clabe nric hkid patronymic
      ${other.PERSONAL.anywhere}`,
    inside: other.PERSONAL.inside,
    ending: 'address phonenumber mobilephone homephone workphone ofbirth username firstname lastname',
    whole: 'race tin ein cif aba bsb initials',
  },
};

export const CONFIDENTIAL_RULE: FieldRule = {
  name: 'pay, health and notes',
  kind: 'confidential',
  decidesLabels: true,
  terms: {
    anywhere: `salary wage compensation payslip paycheck bonus earning deduction remuneration diagnosis diagnoses allergy
      allergen medication prescription dosage symptom illness disease disability pregnancy immunization vaccine medical
      health_condition blood_pressure glucose bmi lab_result vital icd chief_complaint severance pension
      stipend withheld withholding smoker smoking
      tobacco cholesterol systolic diastolic hba1c prognosis comorbidity note memo
      ${other.CONFIDENTIAL.anywhere}`,
    inside: other.CONFIDENTIAL.inside,
    ending: 'salary',
    end: 'pay drug treatment value_quantity value_codeable_concept',
    whole: 'income',
  },
};
