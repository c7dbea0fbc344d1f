// The JavaScript side of `../mod.rs`, which `release/page.py` has wasm-bindgen write.

declare module "hallplan-module" {
  export default function start(options: { module_or_path: ArrayBuffer }): Promise<unknown>;

  export class Program {
    constructor(home: string, seed: bigint);
    load(path: string, stamp: number, bytes: Uint8Array): void;
    remove(path: string): void;
    read(path: string): Uint8Array;
    stamps(): string;
    listing(): string;
    refusal(method: string, path: string, length: number): Answer | undefined;
    answer(method: string, path: string, query: string, body: Uint8Array, isForPages: boolean): Answer;
  }

  export class Answer {
    status(): number;
    headers(): string;
    body(): Uint8Array<ArrayBuffer>;
  }
}
