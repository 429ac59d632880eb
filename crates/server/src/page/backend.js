// Starts the page with the rooms of the server that it came from.

import { start } from "../../../room/src/page/main.js";

start({
  isRemote: true,
  open(hello, onMessage, onClose) {
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    socket.onopen = () => socket.send(hello);
    socket.onmessage = ({ data }) => onMessage(data);
    socket.onclose = onClose;
    return {
      send: (text) => socket.readyState === WebSocket.OPEN && socket.send(text),
      close() {
        [socket.onclose, socket.onmessage] = [null, null];
        socket.close();
      },
    };
  },
  gameLinks: (id) => ({ replay: `games/${id}.html`, log: `games/${id}.log` }),
});
