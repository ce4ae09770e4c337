export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// Whether two fields hold the same values, in whatever order.
export const sameValues = (a = [], b = []) => String([...a].sort()) === String([...b].sort());

// A value that outlives the page. Where storage is refused or full, it lasts as long as the page.
export function stored(key) {
  let inMemory;
  return {
    get() {
      try {
        return inMemory === undefined ? JSON.parse(localStorage.getItem(key)) : inMemory;
      } catch {
        return null;
      }
    },
    set(value) {
      try {
        if (value) localStorage.setItem(key, JSON.stringify(value));
        else localStorage.removeItem(key);
        inMemory = undefined;
      } catch {
        inMemory = value;
      }
    },
  };
}
