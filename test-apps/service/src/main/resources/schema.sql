create table products (id bigint primary key, name varchar(40) not null);
insert into products values (1, 'kettle'), (2, 'teapot'), (3, 'mug');

create table orders (
  id bigint primary key,
  customer varchar(100) not null,
  placed timestamp default current_timestamp
);

-- Stands in for a query that the database is slow to answer.
create alias take_millis for 'java.lang.Thread.sleep(long)';
