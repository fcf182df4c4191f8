const form = document.querySelector('form');
const input = document.querySelector('#title');
const list = document.querySelector('#books');
const books = JSON.parse(localStorage.getItem('books') ?? '[]');

function show(title) {
  const item = document.createElement('li');
  item.textContent = title;
  list.append(item);
}

form.addEventListener('submit', (event) => {
  event.preventDefault();
  const title = input.value.trim();
  if (title === '') return;
  books.push(title);
  localStorage.setItem('books', JSON.stringify(books));
  show(title);
  input.value = '';
});

for (const title of books) show(title);
