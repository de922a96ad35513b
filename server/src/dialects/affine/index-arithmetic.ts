/** Ops that compute an index. */
import { INDEX } from '../../ir/types';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { registerIndexListDirectives } from '../common/index-list';
import { parseAttributeOfKind } from '../common/kinds';
import { parseInputs, parseInputsOf } from './inputs';

export function registerIndexArithmetic(dialect: DialectBuilder): void {
  registerIndexListDirectives(dialect);
  dialect.op('affine.apply', { parse: parseApply });
  dialect.op(['affine.min', 'affine.max'], { parse: parseExtremum });
}

function parseApply(parser: OpParser): void {
  const map = parseAttributeOfKind(parser, 'affine-map');
  parser.addAttribute('map', map);
  parseInputsOf(parser, map, 'dimension or symbol index mismatch');
  parser.optionalAttributes();
  parser.addResults(map.results.map(() => INDEX));
}

function parseExtremum(parser: OpParser): void {
  parser.addAttribute('map', parseAttributeOfKind(parser, 'affine-map'));
  parseInputs(parser);
  parser.optionalAttributes();
  parser.addResults([INDEX]);
}
