CREATE TABLE notes (id INT PRIMARY KEY, author VARCHAR(20), body TEXT, price DECIMAL(6,2), day DATE) CHARSET utf8mb4;
INSERT INTO notes VALUES
  (10, 'ann', 'two\nlines', 12.50, '2024-03-01'),
  (-3, NULL, 'a\ttab', NULL, '2024-02-29'),
  (9, '林', 'C:\\new', 0, NULL),
  (4000, '', '\\N', -1.25, '1999-12-31');
