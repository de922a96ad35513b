/** The request for a bytecode file's text, which the user's compiler prints. A failure's message is for the user. */
export const BYTECODE_TEXT_REQUEST = 'mlirGpu/bytecodeText';

export interface BytecodeTextParams {
  readonly uri: string;
}

export interface BytecodeText {
  readonly text: string;
}
