size(6).

house(1,2). house(1,4).
house(3,2). house(3,5).
house(5,1). house(5,3). house(5,6).

row_count(1,2). column_count(1,1).
row_count(2,0). column_count(2,1).
row_count(3,2). column_count(3,1).
row_count(4,0). column_count(4,1).
row_count(5,2). column_count(5,1).
row_count(6,1). column_count(6,2).
