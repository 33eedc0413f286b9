import type { Language } from '../senses.js';

export const GERMAN: Language = {
  rate_limited: [
    'zu viele anfragen', // Zu viele Anfragen
    'kontingent|ratenlimit', // Kontingent|Ratenlimit erreicht
  ],
  unauthenticated: [
    'nicht angemeldet', // Sie sind nicht angemeldet
    'authentifi*|anmeld*|zugangsdaten|passwort', // Authentifizierung|Anmeldung|Zugangsdaten|Passwort fehlerhaft
    'token|sitzung ~ abgelaufen|ungültig', // Token|Sitzung ist abgelaufen|ungültig
  ],
  timeout: [
    'zeitüberschreitung|zeitlimit', // Zeitüberschreitung|Zeitlimit
  ],
  permission_denied: [
    'verweigert|berechtig*|nicht-erlaubt', // Zugriff verweigert | Keine Berechtigung | Nicht erlaubt
  ],
  unavailable: [
    'nicht erreichbar|verfügbar', // Dienst nicht erreichbar|verfügbar
    'verbindung', // Verbindung fehlgeschlagen
  ],
  too_large: [
    'zu groß|lang', // Die Datei ist zu groß|lang
    'überschreitet', // Die Datei überschreitet 5 MB
  ],
  conflict: [
    'bereits|konflikt|gesperrt', // Existiert bereits | Konflikt | Datensatz gesperrt
  ],
  bad_state: [
    'nicht initialisiert|konfiguriert|geöffnet', // Nicht initialisiert|konfiguriert|geöffnet
    'zuerst', // Bitte zuerst verbinden
  ],
  not_found: [
    'nicht gefunden|vorhanden', // Der Auftrag wurde nicht gefunden|vorhanden
    'existiert nicht', // Der Ordner existiert nicht
    'kein* ~ gefunden', // Kein Kunde gefunden
  ],
  unsupported: [
    'nicht unterstützt|implementiert', // Wird nicht unterstützt|implementiert
  ],
  invalid_input: [
    'ungültig*|erforderlich|fehlt|muss|darf-nicht', // Ungültiges Datum | Name erforderlich|fehlt|muss | Name darf nicht leer sein
  ],
  error: [
    '^ fehler :|bei*', // Fehler: kaputt | Fehler beim Speichern
  ],
  lack: [
    '^ keine berechtigung|verbindung', // Keine Berechtigung|Verbindung
  ],
  failure: [
    '^ ~ fehlgeschlagen|nicht-gefunden|konnte-nicht', // Export fehlgeschlagen | Kunde 41 nicht gefunden. | Datei konnte nicht geladen werden
    '^ ungültig*|zugriff-verweigert', // Ungültiges Datum | Zugriff verweigert
    '^ es-ist? ein fehler', // Es ist ein Fehler aufgetreten | Ein Fehler ist aufgetreten
  ],
  none: [
    '^ ~ kein*|nichts ~ gefunden|vorhanden|ergebnis*|treffer', // Es wurde nichts gefunden|vorhanden | Die Abfrage lieferte keine Ergebnisse|Treffer
    '^ es-gibt? keine ~ .', // Keine Termine für heute. | Es gibt keine Termine.
    '^ ~ ist leer', // Der Ordner ist leer
  ],
  good_news: [
    'fehler|änderung*|probleme|konflikt*', // Keine Fehler|Änderungen|Probleme|Konflikte
  ],
};
