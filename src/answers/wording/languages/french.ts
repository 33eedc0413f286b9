import type { Language } from '../senses.js';

export const FRENCH: Language = {
  rate_limited: [
    'trop de requêtes', // Trop de requêtes
  ],
  unauthenticated: [
    'identifiants|reconnecter', // Identifiants refusés | Veuillez vous reconnecter
    'jeton|clé|passe ~ expir*|invalide|incorrect', // Jeton expiré | Clé API invalide | Mot de passe incorrect
  ],
  timeout: [
    'délai', // Délai d'attente dépassé
  ],
  permission_denied: [
    'accès|permission refus*|interdit', // Accès interdit | Permission refusée
    'droits|non-autoris*|pas-autoris*', // Droits insuffisants | Non|Pas autorisé
  ],
  unavailable: [
    'indisponible|injoignable', // Service indisponible|injoignable
    'impossible de se connecter', // Impossible de se connecter au serveur
  ],
  too_large: [
    'trop grand*|long*|volumineu*', // Fichier trop grand|long|volumineux
    'dépasse', // Le fichier dépasse 5 Mo
  ],
  conflict: [
    'déjà|conflit', // Ce nom est déjà utilisé | Conflit de versions
  ],
  bad_state: [
    "d'abord", // Ouvrez d'abord un projet
  ],
  not_found: [
    "introuvable|n'existe-pas", // Client introuvable | Le dossier n'existe pas
    'non|aucun* ~ trouvé*', // Client non trouvé | Aucun client trouvé
  ],
  unsupported: [
    'pris|prise en charge', // Format non pris|prise en charge
  ],
  invalid_input: [
    'invalide|requis*|obligatoire|manquant*|doit', // Champ invalide|requis|obligatoire|manquant|doit
  ],
  error: [
    '^ erreur :|lors', // Erreur : panne | Erreur lors de la lecture
  ],
  failure: [
    '^ impossible|échec|une-erreur|accès-refusé', // Impossible de lire | Échec de la connexion | Une erreur est survenue | Accès refusé
    '^ ~ introuvable|invalide|échoué /', // Client introuvable|invalide | La lecture a échoué.
  ],
  none: [
    '^ aucun* *', // Aucun événement prévu demain.
    '^ ~ aucun|pas-de résultat', // La recherche ne donne aucun résultat | Pas de résultats
    '^ ~ est vide', // Le dossier est vide
  ],
  good_news: [
    'erreur|problème|changement|requise', // Aucune erreur|problème|changement | Aucune action requise.
  ],
};
