/** `acc.routine`, which says at what level of parallelism a function may be called on a device. */
import { type Attribute, arrayAttribute } from '../../ir/attributes';
import type { Operation } from '../../ir/operation';
import type { Verifier } from '../../semantics/verifier';
import type { Slot } from '../../syntax/directive';
import type { OpParser } from '../../syntax/op-parser';
import type { DialectBuilder } from '../builder';
import { openClause, parseDeviceTypeSuffix, parseKeywordOnlyList, parseKeywordOnlyPrefix } from './clause-syntax';
import {
  CHECKED_DEVICE_TYPES,
  DEFAULT_DEVICE_TYPE,
  deviceTypesOf,
  hasDeviceType,
  verifyReadable,
} from './device-types';
import type { Edition } from './editions';

const LEVELS = ['gang', 'worker', 'vector', 'seq'];
const ONE_LEVEL = 'only one of `gang`, `worker`, `vector`, `seq` can be present at the same time';

export function registerRoutine(dialect: DialectBuilder, edition: Edition): void {
  dialect.directive('BindName', parseBindNames);
  dialect.directive('RoutineGangClause', parseGangClause);
  dialect.directive('DeviceTypeArrayAttr', parseLevelClause);
  dialect.op('acc.routine', { verify: (verifier) => verifyRoutine(verifier, edition) });
}

/** `@symbol, "name" [device type]`. An op with four attributes for them keeps symbols and strings apart. */
function parseBindNames(parser: OpParser, ...slots: Slot[]): void {
  const bindings = parser.commaSeparated(() => ({
    name: parser.attribute(),
    deviceType: parseDeviceTypeSuffix(parser),
  }));
  const store = (names: Slot, deviceTypes: Slot, kind?: Attribute['kind']): void => {
    const ofKind = bindings.filter(({ name }) => !kind || name.kind === kind);
    names.attribute = arrayAttribute(ofKind.map(({ name }) => name));
    deviceTypes.attribute = arrayAttribute(ofKind.map(({ deviceType }) => deviceType));
  };
  if (slots.length === 2) store(slots[0], slots[1]);
  else {
    store(slots[0], slots[2], 'symbol-ref');
    store(slots[1], slots[3], 'string');
  }
}

/** `([device type], dim: 2 [device type])`, or nothing. */
function parseGangClause(parser: OpParser, keywordOnly: Slot, dimensions: Slot, deviceTypes: Slot): void {
  if (!openClause(parser, keywordOnly)) return;
  const prefix = parseKeywordOnlyPrefix(parser, keywordOnly);
  if (!prefix) return;
  keywordOnly.attribute = arrayAttribute(prefix);
  const values: Attribute[] = [];
  deviceTypes.attribute = arrayAttribute(
    parser.commaSeparated(() => {
      parser.expectKeyword('dim');
      parser.expect(':');
      values.push(parser.attribute());
      return parseDeviceTypeSuffix(parser);
    }),
  );
  parser.expect(')');
  dimensions.attribute = arrayAttribute(values);
}

/** `([device type, ...])`, or nothing. MLIR asks for the `)` only after a list. */
function parseLevelClause(parser: OpParser, deviceTypes: Slot): void {
  if (!openClause(parser, deviceTypes)) return;
  const listed = parseKeywordOnlyList(parser);
  if (listed.length > 0) parser.expect(')');
  deviceTypes.attribute = arrayAttribute(listed);
}

function verifyRoutine(verifier: Verifier, { namesDeviceType }: Edition): void {
  const { op } = verifier;
  verifyReadable(verifier);
  if (!op.attribute('gangDim') && deviceTypesOf(op, 'gangDimDeviceType').length > 0) {
    verifier.fail('gangDim attribute must be defined when gangDimDeviceType is present');
  }
  const defaults = levelsFor(op, DEFAULT_DEVICE_TYPE);
  if (defaults.length > 1) verifier.failPlain(ONE_LEVEL, { hint: `This routine has ${defaults.join(' and ')}.` });
  for (const deviceType of CHECKED_DEVICE_TYPES.slice(1)) {
    const levels = [...defaults, ...levelsFor(op, deviceType)];
    if (levels.length < 2) continue;
    verifier.failPlain(namesDeviceType ? `${ONE_LEVEL} for device_type \`${deviceType}\`` : ONE_LEVEL, {
      hint: `Counting the clauses that name no device type, it has ${levels.join(' and ')} for ${deviceType}.`,
    });
  }
}

function levelsFor(op: Operation, deviceType: string): string[] {
  return LEVELS.filter(
    (level) =>
      hasDeviceType(op, level, deviceType) || (level === 'gang' && hasDeviceType(op, 'gangDimDeviceType', deviceType)),
  );
}
