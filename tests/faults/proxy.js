// Things that stand between processes: a TCP proxy that can fail, and nginx.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { Client } from "../support/client.js";
import { atExit, findProgram, reservePort, temporaryFolder } from "../support/system.js";
import { until } from "../support/wait.js";

class DatabaseProxy {
  #sockets = new Set();
  #silent = false;

  async start(database) {
    const url = new URL(database);
    const port = Number(url.port);
    this.listener = createServer({ noDelay: true }, (client) => this.#relay(client, port));
    await once(this.listener.listen(0, "127.0.0.1"), "listening");
    url.port = this.listener.address().port;
    this.url = url.href;
    return this;
  }

  #keep(socket) {
    this.#sockets.add(socket);
    return socket.on("error", () => {}).on("close", () => this.#sockets.delete(socket));
  }

  #relay(client, port) {
    this.#keep(client);
    if (this.#silent) return;
    const database = this.#keep(connect({ port, host: "127.0.0.1", noDelay: true }));
    client.pipe(database).pipe(client);
    database.on("error", () => client.destroy());
  }

  /** Breaks every connection. New ones work. */
  cut() {
    for (const socket of this.#sockets) socket.destroy();
  }

  /** Stops passing bytes, and closes nothing. New connections are accepted and then ignored. */
  hang() {
    this.#silent = true;
    for (const socket of this.#sockets) socket.unpipe();
  }

  /** New connections work again. The old ones stay silent for good, as after a failover. */
  recover() {
    this.#silent = false;
  }

  stop() {
    this.listener.close();
    this.cut();
  }
}

/** A proxy in front of one of the tests' databases. Its `url` leads there. */
export const startDatabaseProxy = (database) => new DatabaseProxy().start(database);

function nginxConfig(port, [first, second]) {
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  const upstream = (name, main, spare) => `upstream ${name} {
    server 127.0.0.1:${main.port} max_fails=0;
    server 127.0.0.1:${spare.port} max_fails=0 backup;
  }`;
  return `daemon off;
    master_process off;
    pid nginx.pid;
    events {}
    http {
      access_log off;
      ${folders.map((name) => `${name}_temp_path ${name};`).join("\n")}
      ${upstream("first", first, second)}
      ${upstream("second", second, first)}
      map $http_x_prefer $preferred { default first; 1 second; }
      map $http_upgrade $hop { default upgrade; "" close; }
      server {
        listen 127.0.0.1:${port};
        location / {
          proxy_pass http://$preferred;
          proxy_http_version 1.1;
          proxy_set_header Host $http_host;
          proxy_set_header Upgrade $http_upgrade;
          proxy_set_header Connection $hop;
          error_page 502 = @hang_up;
        }
        location @hang_up { return 444; }
      }
    }`;
}

/** nginx in front of two servers. `apis[n]` reaches server n, or the other while that is down. */
export async function startNginx(servers) {
  const [folder, port] = [temporaryFolder(), await reservePort()];
  writeFileSync(join(folder, "nginx.conf"), nginxConfig(port, servers));
  const args = ["-p", folder, "-c", "nginx.conf", "-e", "error.log"];
  const nginx = spawn(findProgram("nginx"), args, { stdio: ["ignore", "ignore", "inherit"] });
  const exited = once(nginx, "exit").then(atExit(() => nginx.kill("SIGKILL")));

  const api = new Client(`http://127.0.0.1:${port}`);
  await until(() => api.get("/healthz").catch(() => null), "nginx to start");
  return {
    apis: ["0", "1"].map((number) => api.with({ "x-prefer": number })),
    stop: () => nginx.kill() && exited,
  };
}
