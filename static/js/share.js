// The share panel: the server's SVG becomes a PNG, which every chat takes. Loaded only there.
{
  const image = document.getElementById("picture");
  const pictureLink = document.getElementById("share-picture");
  const textLink = document.getElementById("share-text");
  let file;

  // Made ahead, because Safari opens its share sheet only straight from a tap.
  function draw() {
    const canvas = document.createElement("canvas");
    canvas.width = image.naturalWidth;
    canvas.height = image.naturalHeight;
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    canvas.toBlob((blob) => {
      file = new File([blob], pictureLink.download.replace(".svg", ".png"), { type: "image/png" });
      image.dataset.ready = "";
    });
  }

  function share(event, what) {
    if (!navigator.canShare?.(what)) return false;
    event.preventDefault();
    navigator.share(what).catch(() => {});
    return true;
  }

  image.onload = draw;
  if (image.complete) draw();
  textLink.addEventListener("click", (event) => share(event, { text: image.alt }));
  pictureLink.onclick = (event) => {
    if (!file || share(event, { files: [file] })) return;
    event.preventDefault();
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
  };
}
