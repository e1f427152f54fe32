package demo.shop;

record Order(long id, String customer) {}
