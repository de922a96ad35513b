/** Which messages count before `initialize` and after `shutdown`, and what `exit` waits for. */
import { setTimeout } from 'node:timers/promises';
import { faultInParams } from './params';
import { ErrorCodes, Message, type RequestMessage } from './protocol';
import type { Transport } from './transport';

/** How long `exit` waits for the answers to earlier requests. */
const PATIENCE_MS = 1000;

type Handle = (message: Message) => void | Promise<void>;

export class LifeCycle {
  private stage: 'new' | 'serving' | 'shut down' = 'new';
  private readonly answers = new Set<Promise<void>>();

  constructor(private readonly transport: Transport) {}

  async pass(message: Message, handle: Handle): Promise<void> {
    if (Message.isRequest(message)) {
      const answer = this.answer(message, handle);
      this.answers.add(answer);
      return answer.finally(() => this.answers.delete(answer));
    }
    if (!Message.isNotification(message) || message.method === '$/cancelRequest') return handle(message);
    if (message.method === 'exit') {
      this.stage = 'shut down';
      await Promise.race([Promise.allSettled(this.answers), setTimeout(PATIENCE_MS)]);
      return handle(message);
    }
    if (this.stage === 'serving') return handle(message);
  }

  private async answer(request: RequestMessage, handle: Handle): Promise<void> {
    const refusal = this.refusalOf(request);
    if (refusal) return this.transport.refuse(request.id, ...refusal);
    if (request.method === 'initialize') this.stage = 'serving';
    if (request.method === 'shutdown') this.stage = 'shut down';
    return handle(request);
  }

  private refusalOf({ method, params }: RequestMessage): [code: number, message: string] | undefined {
    const isInitialize = method === 'initialize';
    if (this.stage === 'shut down') return [ErrorCodes.InvalidRequest, `${method} came after shutdown`];
    if (this.stage === 'new' && !isInitialize)
      return [ErrorCodes.ServerNotInitialized, `${method} came before initialize`];
    if (this.stage === 'serving' && isInitialize) return [ErrorCodes.InvalidRequest, 'initialize came twice'];
    const fault = faultInParams(method, params);
    return fault ? [ErrorCodes.InvalidParams, `${method}: ${fault}`] : undefined;
  }
}
