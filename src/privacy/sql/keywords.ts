import { lazy } from '../lazy.js';

const wordSet = (words: string): (() => ReadonlySet<string>) => lazy(() => new Set(words.split(/\s+/)));

/** Of the common dialects, with their types. A word that is missing here counts as a name. */
export const KEYWORDS: () => ReadonlySet<string> = wordSet(`abort action add after against all alter always analyze and
  any apply array as asc at attach authorization auto_increment autoincrement before begin between bigint bigserial
  binary bit blob bool boolean both btree buffers by bypassrls bytea cache call cascade case cast change char character
  charset check cluster collate column columns comment commit committed concurrently conflict connect connection
  constraint constraints copy create createdb createrole cross csv cube current current_date current_time
  current_timestamp current_user cursor cycle data database databases date datetime day deallocate decimal declare
  default deferrable deferred definer delete delimiter desc describe detach deterministic disable distinct div do domain
  double drop duplicate each else elsif enable encrypted end engine enum escape event except exclude exclusive exec
  execute exists explain extension external false fetch filter first float following for force foreign format from full
  function functions generated glob global grant group grouping hash having header hour identified identity if ignore
  ilike immediate immutable in include increment index indexes inherit inherits initially inner inout input insert instead int
  integer intersect interval into invoker is isolation join json jsonb key language last lateral leading left level like
  limit list local lock locked login match matched materialized merge minus minute mod mode modify month natural next no
  nocreatedb nocreaterole noinherit nologin nosuperuser not nothing nowait null nulls number numeric nvarchar of off offset
  on only option or order ordinality out outer over overwrite owned owner partition password percent permissive pivot
  plan policy pragma preceding precision prepare primary privileges procedure public qualify query range read real
  recursive references refresh regexp reindex release rename repeatable replace reset restart restrict restrictive return
  returning returns revoke right rlike role rollback rollup routine row rows savepoint schema schemas second security
  select separator sequence sequences serial serializable session set setof sets sql share show similar skip smallint some
  stable start statement statistics stdin stdout stored strict superuser table tables tablesample tablespace temp
  temporary text then ties time timestamp timestamptz tinyint to top trailing transaction trigger true truncate type
  unbounded union unique unlogged unpivot unsigned until update usage use user using uuid vacuum valid validate value
  values varchar varchar2 varying verbose view virtual volatile when where window with within without work write xor
  year zone`);

/** No statement has these, and few sentences lack them. */
export const WORDS_OF_PROSE: () => ReadonlySet<string> = wordSet(`the my your his her our their she they you who whose
  which that this these those please was were has have had been about because but`);
