size(8).

house(1,4). house(1,7).
house(3,1). house(3,4).
house(4,3). house(4,8).
house(6,1). house(6,5). house(6,8).
house(8,2).

row_count(1,3). column_count(1,2).
row_count(2,1). column_count(2,1).
row_count(3,2). column_count(3,2).
row_count(4,1). column_count(4,0).
row_count(5,1). column_count(5,1).
row_count(6,1). column_count(6,2).
row_count(7,1). column_count(7,0).
row_count(8,1). column_count(8,3).
