size(6).

house(1,2). house(1,6).
house(2,1).
house(3,3).
house(4,6).
house(5,2).
house(6,4).

row_count(1,2). column_count(1,2).
row_count(2,0). column_count(2,0).
row_count(3,1). column_count(3,2).
row_count(4,2). column_count(4,0).
row_count(5,1). column_count(5,3).
row_count(6,1). column_count(6,0).
