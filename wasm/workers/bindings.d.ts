// What the builder puts before the workers' scripts. `../src` explains each function.

export interface LocalRoom {
  receive(message: string): void;
  advance(): void;
  delay(): number | undefined;
  take_messages(): string[];
  log_id(): string | undefined;
  log(): string | undefined;
  save(): string | undefined;
  free(): void;
}

export interface LogFile {
  count(): number;
  damage(): string | undefined;
  titles(first: number, count: number): string[];
  game(number: number): LoggedGame;
}

export interface LoggedGame {
  moves(): number;
  compute_heat(): boolean;
  html(): string;
  free(): void;
}

export const wasm_bindgen: {
  initSync(options: { module: WebAssembly.Module }): void;
  LocalRoom: { open(hello: string, saved: string | undefined): LocalRoom };
  LogFile: { read(bytes: Uint8Array): LogFile };
};

export const SITE: { version: string; hashes: Record<string, string> };
