import type { Language } from '../senses.js';

export const TURKISH: Language = {
  permission_denied: [
    'yetki*|reddedildi', // Yetkiniz yok | Erişim reddedildi
  ],
  conflict: [
    'zaten', // Kayıt zaten var
  ],
  not_found: [
    'bulunamadı', // Dosya bulunamadı
  ],
  invalid_input: [
    'geçersiz|zorunlu', // Geçersiz tarih | Alan zorunlu
  ],
  error: [
    '^ hata :', // Hata: arıza
  ],
  none: [
    '^ ~ bulunamadı', // Sonuç bulunamadı
  ],
};
