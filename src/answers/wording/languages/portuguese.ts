import type { Language } from '../senses.js';

export const PORTUGUESE: Language = {
  rate_limited: [
    'muitas|limite-de requisiç*', // Muitas requisições | Limite de requisições atingido
  ],
  unauthenticated: [
    'senha|sessão|chave ~ incorret*|expir*|inválid*', // Senha incorreta | A sessão já expirou | Chave inválida
  ],
  timeout: [
    'tempo limite|esgotado', // Tempo limite excedido | Tempo esgotado
  ],
  permission_denied: [
    'negad*|permissão|não-autorizad*', // Acesso negado | Sem permissão | Não autorizado
  ],
  unavailable: [
    'indisponível|conexão', // Serviço indisponível | Falha na conexão
  ],
  too_large: [
    'muito grande|long*', // Arquivo muito grande|longo
  ],
  conflict: [
    'já|unicidade', // O nome já existe | Viola a restrição de unicidade
  ],
  bad_state: [
    'primeiro', // Abra um projeto primeiro
  ],
  not_found: [
    'não foi? encontrad*|existe', // Pedido não encontrado | Não foi encontrado | Não existe
  ],
  unsupported: [
    'não ~ suporta*', // Formato não é suportado
  ],
  invalid_input: [
    'obrigatóri*|deve', // Campo obrigatório | A data deve ser futura
  ],
  error: [
    '^ erro :|ao', // Erro: falha | Erro ao salvar
  ],
  failure: [
    '^ não-foi-possível|falha|ocorreu-um-erro|acesso-negado', // Não foi possível salvar | Falha ao salvar | Ocorreu um erro | Acesso negado
    '^ ~ não encontrad*|existe /', // Pedido não encontrado | O pedido não existe
  ],
  none: [
    '^ nenhum* ~ encontrad*|resultado', // Nenhum registro encontrado. | Nenhum resultado
    '^ não foram-encontrad*|há', // Não foram encontrados pedidos | Não há pedidos
  ],
  good_news: [
    'erro|alteraç*', // Nenhum erro encontrado | Não há alterações
  ],
};
