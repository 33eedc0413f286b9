import type { Language } from '../senses.js';

export const DUTCH: Language = {
  rate_limited: [
    'te veel verzoeken', // Te veel verzoeken
  ],
  unauthenticated: [
    'niet ingelogd', // U bent niet ingelogd
  ],
  permission_denied: [
    'geen toegang|rechten', // Geen toegang|rechten
  ],
  unavailable: [
    'niet bereikbaar|beschikbaar', // Dienst niet bereikbaar|beschikbaar
  ],
  too_large: [
    'te groot|lang', // Bestand te groot|lang
  ],
  conflict: [
    'bestaat al', // De naam bestaat al
  ],
  not_found: [
    'niet-gevonden|bestaat-niet', // Klant niet gevonden | De map bestaat niet
  ],
  unsupported: [
    'niet ondersteund', // Wordt niet ondersteund
  ],
  invalid_input: [
    'ongeldig*|verplicht', // Ongeldige datum | Naam is verplicht
  ],
  error: [
    '^ fout :|bij', // Fout: kapot | Fout bij opslaan
  ],
  failure: [
    '^ ~ mislukt|niet-gevonden', // Opslaan mislukt | Klant niet gevonden
  ],
  none: [
    '^ ~ geen|niets ~ gevonden|resulta*', // Er is niets gevonden | Geen nieuwe resultaten
  ],
  good_news: [
    'fouten|wijziging*', // Geen fouten|wijzigingen gevonden
  ],
};
