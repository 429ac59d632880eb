// What passes between the page and a worker. A worker has one room or one log.

export type WorkerRequest =
  | { do: "start"; module: WebAssembly.Module }
  | { do: "open_room"; hello: string; saved: string | undefined }
  | { do: "receive"; message: string }
  | { do: "advance" }
  | { do: "open_log"; file: Blob }
  | { do: "list_games"; first: number; count: number }
  | { do: "show_game"; number: number }
  | { do: "skip_heat" };

export interface RoomReport {
  type: "room";
  messages: string[];
  saved: string | undefined;
  /** The milliseconds after which the room is to be told to advance. */
  delay: number | undefined;
  /** Of a game that has been played out. It is sent once. */
  log: { id: string; text: string } | undefined;
}

export type WorkerReport =
  | RoomReport
  | { type: "log"; count: number; damage: string | undefined }
  | { type: "titles"; first: number; titles: string[] }
  | { type: "progress"; number: number; share: number }
  | { type: "replay"; number: number; page: Blob }
  | { type: "failure"; text: string; isOfNetwork?: boolean };
