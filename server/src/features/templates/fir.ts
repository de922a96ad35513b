/** Templates for the FIR ops whose parsers are C++ upstream. */
import type { HandWritten } from './hand-written';
import { region } from './template';

const statement = (template: string): HandWritten[] => [{ template }];
const value = (template: string): HandWritten[] => [{ template, hasResults: true }];

const ATTRIBUTES = '⟦ {attributes}⟧';
const REFERENCE = '«type≔!fir.ref<f32>»';
const BOUNDS = '%i = «%lower» to «%upper» step «%step»';
const ITERATION = '⟦ iter_args(%argument = %initial, ...) -> (types)⟧⟦ attributes {...}⟧';
const LENGTHS = '⟦(%lengths : types)⟧';
const ALLOCATION = value(` «type≔f32»${LENGTHS}⟦, %extents⟧${ATTRIBUTES}`);
const MEMBER_INDEX = value(` «name≔n», «record-type≔!fir.type<t{n:i32}>»${LENGTHS}`);
const select = (type: string, tag: string): HandWritten[] =>
  statement(` «%selector» : «type≔${type}» [${tag}, «^case», unit, «^default»]`);

export const FIR_TEMPLATES: Readonly<Record<string, readonly HandWritten[]>> = {
  'fir.alloca': ALLOCATION,
  'fir.allocmem': ALLOCATION,
  'fir.call': statement(
    ` «@callee»(«%arguments≔»)⟦ proc_attrs<flags>⟧⟦ fastmath<flags>⟧${ATTRIBUTES} : («types≔») -> («result-types≔»)`,
  ),
  'fir.cmpc': value(` "«oeq»", «%lhs», «%rhs»${ATTRIBUTES} : «type≔complex<f32>»`),
  'fir.coordinate_of': value(
    ` «%base», «%index»${ATTRIBUTES} : («base-type≔!fir.ref<!fir.array<4xf32>>», «index») -> ${REFERENCE}`,
  ),
  'fir.do_concurrent.loop': statement(
    ` (%i) = («%lower») to («%upper») step («%step»)⟦ local(...)⟧⟦ reduce(...)⟧ ${region()}`,
  ),
  'fir.do_loop': statement(` ${BOUNDS}⟦ unordered⟧⟦ reduce(...)⟧${ITERATION} ${region()}`),
  'fir.dt_entry': statement(' "«method»", «@procedure»⟦ deferred⟧'),
  'fir.field_index': MEMBER_INDEX,
  'fir.global': statement(`⟦ linkage⟧ «@name»⟦(value)⟧${ATTRIBUTES}⟦ constant⟧⟦ target⟧ : «type≔f32»⟦ {...}⟧`),
  'fir.global_len': statement(' «name», «value≔1 : i32»'),
  'fir.if': statement(` «%condition»⟦ -> (types)⟧ ${region()}⟦ else {...}⟧${ATTRIBUTES}`),
  'fir.iterate_while': value(` (${BOUNDS}) and (%ok = «%initial»)${ITERATION} ${region('fir.result %ok : i1')}`),
  'fir.len_param_index': MEMBER_INDEX,
  'fir.load': value(` «%memref»${ATTRIBUTES} : ${REFERENCE}`),
  'fir.prefetch': statement(` «%memref» {«read», «data», localityHint = «3» : i32} : ${REFERENCE}`),
  'fir.select': select('i32', '«1»'),
  'fir.select_case': select('i32', '#fir.point, «%value»'),
  'fir.select_rank': select('i8', '«1»'),
  'fir.select_type': select('!fir.class<none>', '#fir.type_is<«i32»>'),
  'fir.store': statement(` «%value» to «%memref»${ATTRIBUTES} : ${REFERENCE}`),
  'fir.string_lit': value(' "«text»"(«4») : «!fir.char<1>»'),
  'fir.type_desc': value(' «type≔!fir.type<t{n:i32}>»'),
};
