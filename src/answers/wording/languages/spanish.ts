import type { Language } from '../senses.js';

export const SPANISH: Language = {
  rate_limited: [
    'demasiadas solicitudes|peticiones', // Demasiadas solicitudes|peticiones
    'cuota', // Cuota agotada
  ],
  unauthenticated: [
    'autentica*|credencia*', // Error de autenticación | Credenciales rechazadas
    'token|sesión|contraseña|clave ~ expir*|caduc*|inválid*|incorrect*', // Token de acceso inválido | Sesión|Clave expirada|caducada | Contraseña incorrecta
  ],
  timeout: [
    'tiempo de-espera|agotado', // Tiempo de espera agotado | Tiempo agotado
  ],
  permission_denied: [
    'denegad*|permiso|no-autorizad*', // Acceso denegado | Sin permisos | No autorizado
  ],
  unavailable: [
    'no está? disponible', // Servicio no disponible | No está disponible
    'conectar|conexión', // No se pudo conectar | Error de conexión
  ],
  too_large: [
    'demasiado grande|larg*', // Es demasiado grande|largo
    'excede|supera', // El archivo excede|supera 5 MB
  ],
  conflict: [
    'ya|duplicad*', // El nombre ya existe | Clave duplicada
  ],
  bad_state: [
    'primero', // Abra primero un proyecto
  ],
  not_found: [
    'no se? encontr*|existe', // Cliente no encontrado | No se encontró | No existe
  ],
  unsupported: [
    'no ~ soporta*|admit*', // Formato no soportado | No se admite
  ],
  invalid_input: [
    'inválid*|no-válid*|no-es-válid*', // Fecha inválida | Fecha no válida | La fecha no es válida
    'obligatori*|requerid*|debe|falta', // Campo obligatorio|requerido|debe|falta
  ],
  error: [
    '^ error al', // Error al guardar
  ],
  failure: [
    '^ no se-pudo|fue-posible', // No se pudo guardar | No fue posible guardar
    '^ ocurrió|se-produjo|ha-ocurrido un error', // Ocurrió un error | Se produjo un error | Ha ocurrido un error
    '^ acceso denegado', // Acceso denegado
    '^ ~ no-existe|no-encontrad*|inválid*|obligatori* /', // El cliente no existe | Cliente no encontrado | Dato inválido|obligatorio
  ],
  none: [
    '^ no se-encontr*|se-han-encontrado|hay', // No se encontró nada | No se han encontrado nada | No hay nada
    '^ ~ no * resultados', // La búsqueda no devolvió resultados.
    '^ sin|ningún resultado|dato', // Sin datos | Ningún resultado
  ],
  good_news: [
    'errores|cambios', // No hay errores|cambios
  ],
};
