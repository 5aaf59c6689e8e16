const { join } = require('path').posix;

const ROOT = '/a';

module.exports = ({ Volume }) => {
  const fs = new Volume();
  fs.mkdirSync(ROOT);
  const describe = (objects, path, name, parent) => {
    if (fs.statSync(path).isFile()) {
      objects[path] = { class: 'File', fields: { name, parent, text: fs.readFileSync(path, 'utf8') } };
    } else {
      objects[path] = { class: 'Folder', fields: { name, parent } };
      for (const child of fs.readdirSync(path)) describe(objects, join(path, child), child, path);
    }
    return objects;
  };
  return {
    mkdir: ({ folder, name }) => void fs.mkdirSync(join(folder, name)),
    writeFile: ({ folder, name, text }) => fs.writeFileSync(join(folder, name), text),
    readFile: ({ file }) => fs.readFileSync(file, 'utf8'),
    exists: ({ folder, name }) => fs.existsSync(join(folder, name)),
    readdir: ({ folder }) => fs.readdirSync(folder).length,
    realpath: ({ entry }) => fs.realpathSync(entry) === entry,
    unlink: ({ file }) => fs.unlinkSync(file),
    rmdir: ({ folder }) => fs.rmdirSync(folder),
    rename: ({ entry, folder, name }) => fs.renameSync(entry, join(folder, name)),
    copyFile: ({ file, folder, name }) => fs.copyFileSync(file, join(folder, name)),
    observe: () => ({ objects: describe({}, ROOT, 'a', null) }),
  };
};
