import type { Language } from '../senses.js';

export const POLISH: Language = {
  permission_denied: [
    'brak uprawnień|dostępu', // Brak uprawnień|dostępu
  ],
  conflict: [
    'już istnieje', // Plik już istnieje
  ],
  not_found: [
    'nie znaleziono|istnieje', // Nie znaleziono pliku | Plik nie istnieje
  ],
  invalid_input: [
    'nieprawidłow*|wymagan*', // Nieprawidłowa data | Pole wymagane
  ],
  error: [
    '^ błąd :', // Błąd: awaria
  ],
  none: [
    '^ nie znaleziono', // Nie znaleziono wyników
    '^ brak wyników|danych', // Brak wyników|danych
  ],
};
