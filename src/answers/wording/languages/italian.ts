import type { Language } from '../senses.js';

export const ITALIAN: Language = {
  rate_limited: [
    'troppe richieste', // Troppe richieste
  ],
  unauthenticated: [
    'credenziali', // Credenziali errate
    'token|sessione ~ scadut*', // Token|Sessione è scaduto
  ],
  timeout: [
    'tempo scaduto', // Tempo scaduto
  ],
  permission_denied: [
    'negato|permess*|non-autorizzat*', // Accesso negato | Permessi insufficienti | Non autorizzato
  ],
  unavailable: [
    'non è? disponibile|raggiungibile', // Servizio non disponibile | Non è raggiungibile
  ],
  too_large: [
    'troppo grande|lung*', // File troppo grande|lungo
  ],
  conflict: [
    'già', // Il nome esiste già
  ],
  not_found: [
    'non trovat*|esiste', // Ordine non trovato | Non esiste
  ],
  unsupported: [
    'non è? supportat*', // Formato non supportato | Non è supportato
  ],
  invalid_input: [
    'non è? valid*', // Data non valida | La data non è valida
    'obbligatori*', // Campo obbligatorio
  ],
  error: [
    '^ errore :|durante|nel*', // Errore: guasto | Errore durante|nella lettura
  ],
  failure: [
    '^ impossibile|si-è-verificato', // Impossibile salvare | Si è verificato un errore
    '^ ~ non trovat* /', // Ordine non trovato
  ],
  none: [
    '^ nessun* ~ trovat*|risultat*', // Nessun ordine trovato | Nessun risultato
    '^ non ci sono', // Non ci sono ordini.
  ],
  good_news: [
    'errori|modifiche', // Non ci sono errori|modifiche
  ],
};
