const { join } = require('path').posix;

const ROOT = '/a';

module.exports = ({ Volume }) => {
  const fs = new Volume();
  const paths = {}; // by inode, as last observed
  fs.mkdirSync(ROOT);
  const describe = (objects, path, name, parent) => {
    const status = fs.statSync(path);
    const inode = `i${status.ino}`;
    paths[inode] = path;
    if (status.isFile()) {
      objects[inode] = { class: 'File', fields: { name, parent, text: fs.readFileSync(path, 'utf8') } };
    } else {
      objects[inode] = { class: 'Folder', fields: { name, parent } };
      for (const child of fs.readdirSync(path)) describe(objects, join(path, child), child, inode);
    }
    return objects;
  };
  const place = ({ folder, name }) => join(paths[folder], name);
  return {
    mkdir: (args) => void fs.mkdirSync(place(args)),
    writeFile: (args) => fs.writeFileSync(place(args), args.text),
    readFile: ({ file }) => fs.readFileSync(paths[file], 'utf8'),
    exists: (args) => fs.existsSync(place(args)),
    readdir: ({ folder }) => fs.readdirSync(paths[folder]).length,
    realpath: ({ entry }) => fs.realpathSync(paths[entry]) === paths[entry],
    unlink: ({ file }) => fs.unlinkSync(paths[file]),
    rmdir: ({ folder }) => fs.rmdirSync(paths[folder]),
    rename: (args) => fs.renameSync(paths[args.entry], place(args)),
    copyFile: (args) => fs.copyFileSync(paths[args.file], place(args)),
    observe: () => ({ objects: describe({}, ROOT, 'a', null) }),
  };
};
