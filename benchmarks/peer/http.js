// Just enough of an HTTP/1.1 client. Node's own would take as much of the machine as the server.
import { connect } from "node:net";

const BLANK_LINE = "\r\n\r\n";

export class Connection {
  #socket;
  #host;

  constructor(url, onError) {
    const { host, hostname, port } = new URL(url);
    this.#host = host;
    this.#socket = connect({ host: hostname, port, noDelay: true });
    this.#socket.setEncoding("latin1");
    this.#socket.on("error", onError);
    this.#socket.on("data", (text) => this.onText(text));
  }

  /** Resolves with the reply's body, which must have a Content-Length. */
  post(path, json, headers = "") {
    const body = JSON.stringify(json);
    const framing = `Content-Type: application/json\r\nContent-Length: ${body.length}\r\n`;
    this.#send("POST", path, framing + headers, body);
    return new Promise((resolve, reject) => {
      let unread = "";
      this.onText = (text) => {
        unread += text;
        const start = unread.indexOf(BLANK_LINE) + BLANK_LINE.length;
        if (start < BLANK_LINE.length) return;
        if (unread.length < start + Number(/content-length: (\d+)/i.exec(unread)[1])) return;
        if (unread.startsWith("HTTP/1.1 2")) resolve(unread.slice(start));
        else reject(new Error(`${path} gave ${unread}`));
      };
    });
  }

  /** Calls `onChunk` with each chunk of a streamed reply. */
  stream(path, headers, onChunk) {
    this.#send("GET", path, headers, "");
    let unread = "";
    let inBody = false;
    this.onText = (text) => {
      unread += text;
      if (!inBody) {
        if (!unread.includes(BLANK_LINE)) return;
        if (!unread.startsWith("HTTP/1.1 200")) throw new Error(`${path} gave ${unread}`);
        unread = unread.slice(unread.indexOf(BLANK_LINE) + BLANK_LINE.length);
        inBody = true;
      }
      for (;;) {
        const start = unread.indexOf("\r\n") + 2;
        const end = start + parseInt(unread, 16);
        if (start < 2 || unread.length < end + 2) return;
        onChunk(unread.slice(start, end));
        unread = unread.slice(end + 2);
      }
    };
  }

  close() {
    this.#socket.destroy();
  }

  #send(method, path, headers, body) {
    this.#socket.write(`${method} ${path} HTTP/1.1\r\nHost: ${this.#host}\r\n${headers}\r\n${body}`);
  }
}
