/** The constructs and directives that move data or declare its lifetime. */
import type { Verifier } from '../../semantics/verifier';
import type { DialectBuilder } from '../builder';
import {
  ASYNC,
  verifyGroupPerDeviceType,
  verifyOperandPerDeviceType,
  verifyQueueClausesAgree,
  WAIT,
} from './device-types';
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

export function registerDataConstructs(dialect: DialectBuilder): void {
  dialect.op('acc.data', { verify: verifyData });
  dialect.op('acc.host_data', { verify: verifyHostData });
  dialect.op('acc.enter_data', { verify: verifyEnterData });
  dialect.op('acc.exit_data', { verify: verifyExitData });
  dialect.op('acc.update', { verify: verifyUpdate });
  dialect.op(['acc.declare', 'acc.declare_enter', 'acc.declare_exit'], { verify: verifyDeclare });
}

function verifyData(verifier: Verifier): void {
  const { op } = verifier;
  if (op.operands.length === 0 && !op.attribute('defaultAttr')) {
    verifier.failPlain('at least one operand or the default attribute must appear on the data operation');
  }
  verifyDataOperands(verifier, MAPPED_DATA);
  verifyQueueClausesAgree(verifier);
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

function verifyUpdate(verifier: Verifier): void {
  requireData(verifier, 'at least one value must be present in dataOperands');
  verifyOperandPerDeviceType(verifier, ASYNC);
  verifyGroupPerDeviceType(verifier, WAIT);
  verifyQueueClausesAgree(verifier);
  verifyDataOperands(verifier, UPDATED_DATA);
}

function verifyDeclare(verifier: Verifier): void {
  if (!verifier.op.optionalOperand('token')) {
    requireData(verifier, 'at least one operand must appear on the declare operation');
  }
  verifyDataOperands(verifier, DECLARED_DATA);
}

function requireData(verifier: Verifier, message: string): void {
  if (verifier.op.operandGroup('dataClauseOperands').length === 0) verifier.failPlain(message);
}
