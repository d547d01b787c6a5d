import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { newFolder } from './folder.ts';

/** A private CA. What it issues is good for 127.0.0.1 alone. */
export function newAuthority() {
  const folder = newFolder();
  function request(name: string, ...options: string[]) {
    const files = { cert: join(folder, `${name}.pem`), key: join(folder, `${name}.key`) };
    const common = ['-x509', '-noenc', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-subj', `/CN=${name}`];
    execFileSync('openssl', ['req', ...common, '-out', files.cert, '-keyout', files.key, ...options], {
      stdio: 'pipe',
    });
    return files;
  }
  const { cert: ca, key } = request('authority', '-addext', 'keyUsage=critical,keyCertSign');
  const extensions = ['-addext', 'subjectAltName=IP:127.0.0.1', '-addext', 'basicConstraints=CA:FALSE'];
  return { ca, issue: (name: string) => request(name, '-CA', ca, '-CAkey', key, ...extensions) };
}
