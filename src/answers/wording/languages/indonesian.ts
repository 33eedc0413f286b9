import type { Language } from '../senses.js';

export const INDONESIAN: Language = {
  permission_denied: [
    'akses ditolak', // Akses ditolak
  ],
  conflict: [
    'sudah ada|terdaftar', // Nama sudah ada|terdaftar
  ],
  not_found: [
    'tidak ditemukan', // Berkas tidak ditemukan
  ],
  invalid_input: [
    'tidak-valid|wajib', // Tanggal tidak valid | Nama wajib diisi
  ],
  none: [
    '^ tidak ada|ditemukan', // Tidak ada|ditemukan hasil
  ],
};
