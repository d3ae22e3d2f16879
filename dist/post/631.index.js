export const id = 631;
export const ids = [631];
export const modules = {

/***/ 78631:
/***/ ((__unused_webpack_module, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  uploadFiles: () => (/* binding */ uploadFiles)
});

// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(73024);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(76760);
// EXTERNAL MODULE: ./node_modules/@actions/artifact/lib/artifact.js + 326 modules
var lib_artifact = __webpack_require__(16679);
;// CONCATENATED MODULE: ./src/server/within.ts
/** The value of `work`, or undefined if it takes longer. The work itself goes on. */
function within(timeoutMs, work) {
    return new Promise((resolve, reject) => {
        const timer = setTimeout(() => resolve(undefined), Math.max(0, timeoutMs));
        work.then(resolve, reject).finally(() => clearTimeout(timer));
    });
}

;// CONCATENATED MODULE: ./src/action/upload.ts




/** The library would otherwise retry for minutes. */
const UPLOAD_DEADLINE_MS = 45_000;
/** Uploads fresh copies, since the uploader follows links and an agent could have replaced any known path. */
async function uploadFiles(files, artifact, tempFolder) {
    const folder = (0,external_node_fs_.mkdtempSync)((0,external_node_path_.join)(tempFolder, 'context-upload-'));
    try {
        for (const [name, content] of Object.entries(files))
            (0,external_node_fs_.writeFileSync)((0,external_node_path_.join)(folder, name), content, { flag: 'wx' });
        const paths = Object.keys(files).map((name) => (0,external_node_path_.join)(folder, name));
        const upload = new lib_artifact/* DefaultArtifactClient */.t9().uploadArtifact(artifact.name, paths, folder, {
            retentionDays: artifact.retentionDays,
        });
        if (!(await within(UPLOAD_DEADLINE_MS, upload)))
            throw new Error('it took more than 45 s');
    }
    finally {
        (0,external_node_fs_.rmSync)(folder, { recursive: true, force: true });
    }
}


/***/ })

};
