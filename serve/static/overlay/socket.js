const SILENCE = 4000; // A pulled cable closes nothing, so silence counts as a lost connection.
const [FIRST_WAIT, LONGEST_WAIT] = [250, 3000];

/** A WebSocket of JSON messages that keeps itself connected. `urlNow` is asked at each attempt. */
export class LastingSocket {
  constructor(urlNow, onMessage) {
    Object.assign(this, { urlNow, onMessage, wait: FIRST_WAIT });
    this.connect();
  }

  connect() {
    this.drop();
    this.socket = new WebSocket(new URL(this.urlNow(), location.href).href.replace(/^http/, "ws"));
    this.socket.onmessage = ({ data }) => {
      this.wait = FIRST_WAIT;
      this.connectIn(SILENCE);
      this.onMessage(JSON.parse(data));
    };
    this.socket.onclose = () => {
      this.connectIn(this.wait * (0.5 + Math.random()));
      this.wait = Math.min(2 * this.wait, LONGEST_WAIT);
    };
    this.connectIn(SILENCE);
  }

  connectIn(milliseconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.connect(), milliseconds);
  }

  drop() {
    if (this.socket) Object.assign(this.socket, { onmessage: null, onclose: null }).close();
  }
}
