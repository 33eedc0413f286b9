import { scrub } from 'mcp-spans';
import { expect, test } from 'vitest';
import { PASSWORD } from '../support/canaries.js';

const answer = (text) => ({ content: [{ type: 'text', text }] });
const connection = { connectionString: `Server=db7.corp.example;Database=Stock;User Id=app;Password=${PASSWORD};` };

test.each([
  [{ on_behalf_of: 'tvasquez' }, 'tvasquez'],
  [{ impersonate: 'tvasquez' }, 'tvasquez'],
  [{ coding: [{ code: 'E11.65' }] }, 'E11'],
  [{ code: 'I10', display: 'High pressure' }, 'pressure'],
  [{ subscriberId: 'QRT550912' }, '550912'],
  [{ member_id: 'W550912', insurer: 'acme' }, '550912'],
  [{ rate: '71000.00', pay_period: 'year' }, '71000'],
  [{ full_name: 'Halvorsen/Ingrid' }, 'Ingrid'],
  [{ location: { name: 'Halvorsen Office' } }, 'Halvorsen'],
  [{ type: 'holiday', name: 'Ingrid Green' }, 'Ingrid'],
  [{ schedule: { name: 'Ingrid Green' } }, 'Ingrid'],
  [{ feedback: 'ingrid_was_late' }, 'ingrid'],
  [{ feedback: 'has_cancer' }, 'cancer'],
  [{ text: 'correct_horse_battery' }, 'horse'],
  [{ address: 'N1 9GU' }, '9GU'],
  [answer('4155550132'), '0132'],
  [answer('13812345678'), '5678'],
  [connection, PASSWORD],
])('%j loses %s', (value, text) => {
  expect(scrub(value).json).not.toContain(text);
});

test.each([
  [answer('1767225600'), '1767225600'],
  [answer('1767225600123'), '1767225600123'],
  [{ repository: { full_name: 'northwind/billing' } }, 'northwind/billing'],
  [{ address: 'Sheet1!A1:D20' }, 'A1:D20'],
  [{ type: 'milestone', name: 'Borealis' }, 'Borealis'],
  [{ name: 'Storage Oncall', handle: 'storage-oncall' }, 'Storage Oncall'],
  [{ location: { name: 'North Warehouse' } }, 'North Warehouse'],
  [{ schedule: { name: 'Payments Primary' } }, 'Payments Primary'],
  [{ feedback: 'missing_features' }, 'missing_features'],
  [{ situación: 'en trámite' }, 'en trámite'],
  [{ rate: '0.92', currency: 'EUR' }, '0.92'],
  [{ member_id: 'W550912' }, 'W550912'],
  [connection, 'Server=db7.corp.example;Database=Stock;[secret]'],
])('%j keeps %s', (value, text) => {
  expect(scrub(value).json).toContain(text);
});
