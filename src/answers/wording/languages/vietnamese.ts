import type { Language } from '../senses.js';

export const VIETNAMESE: Language = {
  permission_denied: [
    'không có quyền', // Bạn không có quyền
  ],
  conflict: [
    'đã tồn tại', // Tên đã tồn tại
  ],
  not_found: [
    'không tìm-thấy|tồn-tại', // Không tìm thấy tệp | Tệp không tồn tại
  ],
  invalid_input: [
    'không-hợp-lệ|bắt-buộc', // Ngày không hợp lệ | Trường bắt buộc
  ],
  error: [
    '^ lỗi :', // Lỗi: hỏng
  ],
  none: [
    '^ không tìm-thấy|có-kết-quả', // Không tìm thấy kết quả | Không có kết quả
  ],
};
