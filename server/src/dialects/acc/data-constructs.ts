/** The constructs and directives that move data or declare its lifetime. */
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import { verifyDeclaredVariables } from './declared-variables';
import {
  ASYNC,
  verifyGroupPerDeviceType,
  verifyOperandPerDeviceType,
  verifyQueueClausesAgree,
  WAIT,
} from './device-types';
import type { Edition } from './editions';
import { type DataSources, ENTRY_OR_EXIT_MESSAGE, MAPPED_DATA, verifyDataOperands } from './operand-sources';
import { verifyQueueOperands } from './runtime-directives';

const ENTRY_MESSAGE = 'expect data entry operation as defining op';
const ENTERED_DATA: DataSources = { ops: ['acc.attach', 'acc.copyin', 'acc.create'], message: ENTRY_MESSAGE };
const HOST_DATA: DataSources = { ops: ['acc.use_device'], message: ENTRY_MESSAGE };
const UPDATED_DATA: DataSources = { ops: ['acc.update_device', 'acc.getdeviceptr'], message: ENTRY_OR_EXIT_MESSAGE };
const DECLARED_DATA: DataSources = {
  ops: [
    'acc.copyin',
    'acc.create',
    'acc.deviceptr',
    'acc.getdeviceptr',
    'acc.present',
    'acc.declare_device_resident',
    'acc.declare_link',
  ],
  message: 'expect valid declare data entry operation or acc.getdeviceptr as defining op',
};

export function registerDataConstructs(dialect: DialectBuilder, edition: Edition): void {
  dialect.op('acc.data', { verify: (verifier) => verifyData(verifier, edition) });
  dialect.op('acc.host_data', { verify: verifyHostData });
  dialect.op('acc.enter_data', { verify: verifyEnterData });
  dialect.op('acc.exit_data', { verify: verifyExitData });
  dialect.op('acc.update', { verify: (verifier) => verifyUpdate(verifier, edition) });
  dialect.op(['acc.declare', 'acc.declare_enter', 'acc.declare_exit'], {
    verify: (verifier) => verifyDeclare(verifier, edition),
  });
}

export function verifyHasDataOrDefault(verifier: Verifier): void {
  const { op } = verifier;
  if (op.operands.length === 0 && !op.attribute('defaultAttr')) {
    verifier.failPlain('at least one operand or the default attribute must appear on the data operation');
  }
}

function verifyData(verifier: Verifier, edition: Edition): void {
  verifyHasDataOrDefault(verifier);
  verifyDataOperands(verifier, MAPPED_DATA);
  if (edition.hasDeviceTypes) verifyQueueClausesAgree(verifier, edition);
}

function verifyHostData(verifier: Verifier): void {
  requireData(verifier, 'at least one operand must appear on the host_data operation');
  verifyDataOperands(verifier, HOST_DATA);
}

function verifyEnterData(verifier: Verifier): void {
  requireData(verifier, 'at least one operand must be present in dataOperands on the enter data operation');
  verifyQueueOperands(verifier);
  verifyDataOperands(verifier, ENTERED_DATA);
}

function verifyExitData(verifier: Verifier): void {
  requireData(verifier, 'at least one operand must be present in dataOperands on the exit data operation');
  verifyQueueOperands(verifier);
}

function verifyUpdate(verifier: Verifier, edition: Edition): void {
  requireData(verifier, 'at least one value must be present in dataOperands');
  if (edition.hasDeviceTypes) {
    verifyOperandPerDeviceType(verifier, ASYNC);
    verifyGroupPerDeviceType(verifier, WAIT, edition);
    verifyQueueClausesAgree(verifier, edition);
  } else verifyQueueOperands(verifier);
  verifyDataOperands(verifier, UPDATED_DATA);
}

function verifyDeclare(verifier: Verifier, edition: Edition): void {
  if (!verifier.op.optionalOperand('token')) {
    requireData(verifier, 'at least one operand must appear on the declare operation');
  }
  verifyDataOperands(verifier, DECLARED_DATA);
  if (edition.marksDeclaredVariables) verifyDeclaredVariables(verifier);
}

function requireData(verifier: Verifier, message: string): void {
  if (verifier.op.operandGroup('dataClauseOperands').length === 0) verifier.failPlain(message);
}
